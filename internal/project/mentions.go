package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/graph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
)

// A Mention is a place in a file that names a topic, or that has a pattern which selects it.
type Mention struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// As is "declared", an access such as "read", or "named" if the access is not known.
	As          string `json:"as"`
	Application string `json:"application,omitempty"`
}

// Mentions are the places that name some topics.
type Mentions struct {
	ByTopic map[string][]Mention
	// Unchecked counts the values and files that could not be worked out, and so may name the topics too.
	Unchecked int
}

// FindMentions searches the project's folder, and some more inputs, for topics of a cluster. The cluster may be unknown.
func (p *Project) FindMentions(topics []string, on inventory.Cluster, exclude []string, more []read.Input) (*Mentions, error) {
	if p.Config.File == nil && isHomeOrRoot(p.Folder) {
		return nil, errors.New("a home or root folder is not searched; run topicvet in the repository")
	}
	inputs, err := Inputs(p.Folder, p.Search(exclude), false)
	if err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for _, input := range inputs {
		found[input.Path] = true
	}
	for _, input := range more {
		// Only a search gives a file that surely can be read twice: one that the user names may be a pipe.
		if input.Found && !input.Existing && !found[input.Path] {
			inputs = append(inputs, input)
		}
	}
	// The topics are listed so that patterns can select them.
	inputs = append(inputs, read.Input{Path: read.NamesPath, Names: topics, Existing: true, Cluster: on})
	inv, err := engine.Load(inputs, engine.Options{Config: p.Config})
	if err != nil {
		return nil, err
	}
	wiring := graph.Build(inv)
	mentions := &Mentions{ByTopic: map[string][]Mention{}, Unchecked: len(inv.Unchecked) + len(inv.Unreadable)}
	for _, name := range topics {
		mentions.ByTopic[name] = mentionsOf(wiring.Named(name), on)
	}
	return mentions, nil
}

func mentionsOf(topics []*graph.Topic, on inventory.Cluster) []Mention {
	mentions := []Mention{}
	add := func(n *inventory.Name, at inventory.Span, as, application string) {
		if at.File.Virtual || n.Cluster().IsKnownToDiffer(on) {
			return
		}
		if application == at.File.Path {
			application = ""
		}
		mentions = append(mentions, Mention{at.File.Path, at.Location().Line, as, application})
	}
	for _, topic := range topics {
		for _, n := range topic.Declared {
			add(n, n.Span, "declared", "")
		}
		for _, use := range topic.Uses {
			add(use.Mention, use.At, cmp.Or(use.Access.String(), "named"), use.Application)
		}
	}
	slices.SortFunc(mentions, func(a, b Mention) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.As, b.As),
			cmp.Compare(a.Application, b.Application))
	})
	return slices.Compact(mentions)
}

func isHomeOrRoot(folder string) bool {
	absolute, _ := filepath.Abs(folder)
	home, _ := os.UserHomeDir()
	return absolute == home || absolute == filepath.Dir(absolute)
}
