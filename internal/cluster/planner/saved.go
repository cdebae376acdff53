package planner

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// Save returns a plan whose check had no errors, in the form that a file stores.
func (r *Planner) Save(p *plan.Plan) (*plan.Saved, error) {
	saved := p.Save(r.Client.ID)
	for _, change := range saved.Changes {
		if change.Path != "" {
			change.Path = r.Project.Config.Relative(change.Path)
		}
	}
	// The check passed, so any error in the names alone was silenced by a comment in their files.
	silenced, err := r.checkSaved(saved)
	if err != nil {
		return nil, err
	}
	saved.Ignored = map[string][]string{}
	for _, finding := range silenced {
		saved.Ignored[finding.Subject.Text] = append(saved.Ignored[finding.Subject.Text], finding.Rule.ID)
	}
	return saved, nil
}

// IsSaved reports whether a file is a saved plan. It opens only a regular file, as a pipe can be read only once.
func IsSaved(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 256))
	return plan.IsSaved(head)
}

// ReadSaved reads the file of a saved plan.
func ReadSaved(path string) (*plan.Saved, error) {
	file, err := project.ReadFile(path)
	if err != nil {
		return nil, err
	}
	saved, err := plan.Parse([]byte(file.Text))
	if err != nil {
		return nil, fmt.Errorf("cannot apply %s: %w", path, err)
	}
	return saved, nil
}

// Resume checks a saved plan's names, and returns the changes that are still to be made.
func (r *Planner) Resume(ctx context.Context, saved *plan.Saved) (*plan.Plan, error) {
	p, err := saved.Resume(ctx, r.Client, r.live.Topics, r.Extent.Delete)
	if err != nil {
		return nil, err
	}
	r.Errors, err = r.checkSaved(saved)
	return p, err
}

// checkSaved returns the errors in a saved plan's names, and the limits that it breaks. Each
// topic is judged as if it were in the file that declared it, which need no longer be at hand.
func (r *Planner) checkSaved(saved *plan.Saved) ([]rules.Finding, error) {
	byPath := map[string][]*plan.Change{}
	for _, change := range saved.Changes {
		if change.Action != plan.Delete {
			byPath[change.Path] = append(byPath[change.Path], change)
		}
	}
	var names, values []read.Input
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		input := read.Input{Path: path, Cluster: r.cluster()}
		for _, change := range byPath[path] {
			input.Names = append(input.Names, change.Topic)
		}
		if !strings.HasPrefix(path, "<") {
			input.Path = filepath.ToSlash(r.Project.Path(path))
		}
		names = append(names, input)
		values = append(values, r.withValues(input, byPath[path]))
	}
	ofNames, err := r.checkStandIns(names)
	if err != nil {
		return nil, err
	}
	ofValues, err := r.checkStandIns(values)
	if err != nil {
		return nil, err
	}
	// The broker judges the values in every other respect.
	ofValues = slices.DeleteFunc(ofValues, func(f rules.Finding) bool { return f.Rule != &rules.TopicPolicy })
	isIgnored := func(f rules.Finding) bool { return slices.Contains(saved.Ignored[f.Subject.Text], f.Rule.ID) }
	return slices.DeleteFunc(slices.Concat(ofNames, ofValues), isIgnored), nil
}

func (r *Planner) checkStandIns(sources []read.Input) ([]rules.Finding, error) {
	result, err := r.check(sources)
	if err != nil {
		return nil, err
	}
	// The lines of these stand-ins are not those of the real files.
	for _, file := range result.Inventory.Files {
		if file.Path != r.live.Path() {
			file.Path = "<saved plan>"
		}
	}
	return errorsOf(result), nil
}
