package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// Proposal is a first config, and how well the names that it came from fit it.
type Proposal struct {
	Starter
	// Studied counts distinct names, and Misfits are those that break the convention.
	Studied int
	Misfits []string
}

// Fitting counts the names that follow the convention.
func (p *Proposal) Fitting() int { return p.Studied - len(p.Misfits) }

// Propose returns a config for an inventory's names: with a preset, or else
// with the convention that most of them follow.
func Propose(inv *inventory.Inventory, preset string) (*Proposal, error) {
	p := &Proposal{}
	var names []string
	// The convention is for the first kind of mention that the repository has.
	for _, appliesTo := range [][]string{nil, {convention.Declared, convention.Written}, {convention.Used}} {
		names = chosenNames(inv, &convention.Convention{AppliesTo: appliesTo})
		if len(names) > 0 {
			p.AppliesTo = appliesTo
			break
		}
	}
	p.Studied, p.Convention = len(names), convention.Spec{Preset: preset}
	found := true
	if preset == "" {
		p.Convention, found = convention.Infer(names)
	}
	compiled, err := convention.Compile(p.Convention)
	if err != nil {
		return nil, err
	}
	var capitals, mixed, unversioned int
	for _, name := range names {
		if !compiled.Matches(name) {
			p.Misfits = append(p.Misfits, name)
			continue
		}
		if compiled.LacksVersion(name) {
			unversioned++
		}
		if name != strings.ToLower(name) {
			capitals++
		}
		if strings.Contains(name, ".") && strings.Contains(name, "_") {
			mixed++
		}
	}
	// The user did not ask for this preset, so its advice is no debt to record in a baseline.
	if preset == "" && unversioned > 0 {
		p.Off = append(p.Off, "missing-version")
	}
	if mixed > 0 {
		p.Off = append(p.Off, "mixed-separators")
	}
	if capitals > 0 {
		p.Off = append(p.Off, "uppercase")
	}
	p.Remark = p.remark(found)
	return p, nil
}

func (p *Proposal) remark(found bool) string {
	if p.Studied == 0 {
		return "No topic names were found, so this is only a starting point."
	}
	share := fmt.Sprintf("%s of %s (%d%%) %s.", prose.Number(p.Fitting()), prose.Count(p.Studied, "name"),
		p.Fitting()*100/p.Studied, prose.ForCount(p.Fitting(), "fits", "fit"))
	if !found {
		return "The names do not share a convention, so this is only a starting point. " + share
	}
	return share
}

// chosenNames returns the distinct topics that a convention would cover, and that no tool has generated.
func chosenNames(inv *inventory.Inventory, c *convention.Convention) []string {
	var names []string
	for i := range inv.Names {
		n := &inv.Names[i]
		isInAFile := n.Role == inventory.Declared || n.Role == inventory.Used
		if n.Kind == inventory.Topic && isInAFile && c.Covers(n) && wellknown.Tool(n.Text) == "" {
			names = append(names, n.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
