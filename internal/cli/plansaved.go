package cli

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
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/rules"
)

// save writes a plan whose check had no errors.
func (r *planning) save(p *plan.Plan, file string) error {
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isSavedPlan(file) {
		return fmt.Errorf("%s exists and is no saved plan: choose another file for --out", file)
	}
	saved := p.Save(r.client.ID)
	for _, change := range saved.Changes {
		if change.Path != "" {
			change.Path = r.in.project.config.Relative(change.Path)
		}
	}
	// What the names alone are faulted for, a comment in their files has silenced.
	silenced, err := r.checkSaved(saved)
	if err != nil {
		return err
	}
	saved.Ignored = map[string][]string{}
	for _, finding := range silenced {
		saved.Ignored[finding.Subject.Text] = append(saved.Ignored[finding.Subject.Text], finding.Rule.ID)
	}
	content, err := saved.Bytes()
	if err == nil {
		err = writeFile(file, content)
	}
	if err != nil {
		return fmt.Errorf("cannot save the plan to %s: %w", file, decode.Cause(err))
	}
	return nil
}

// isSavedPlan looks only at a regular file, as a pipe can be read but once.
func isSavedPlan(path string) bool {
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

// resume reads a saved plan, connects, checks its names and finds what is left of it.
func (r *planning) resume(ctx context.Context, path string) (*plan.Plan, error) {
	file, err := readFile(path)
	if err != nil {
		return nil, err
	}
	saved, err := plan.Parse([]byte(file.Text))
	if err != nil {
		return nil, fmt.Errorf("cannot apply %s: %w", path, err)
	}
	if r.options, err = r.in.options(); err != nil {
		return nil, err
	}
	if err := r.connect(ctx); err != nil {
		return nil, err
	}
	p, err := saved.Resume(ctx, r.client, r.live.Topics, r.extent.Delete)
	if err != nil {
		return nil, err
	}
	r.errors, err = r.checkSaved(saved)
	return p, err
}

// checkSaved returns the errors in a saved plan's names. Each is judged as if
// it were in the file that declared it, which need no longer be at hand.
func (r *planning) checkSaved(saved *plan.Saved) ([]rules.Finding, error) {
	byPath := map[string][]string{}
	for _, change := range saved.Changes {
		if change.Action != plan.Delete {
			byPath[change.Path] = append(byPath[change.Path], change.Topic)
		}
	}
	var sources []read.Input
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		input := read.Input{Path: path, Names: byPath[path], Cluster: r.conn.selected(r.in.project)}
		if !strings.HasPrefix(path, "<") {
			input.Path = filepath.ToSlash(r.in.project.path(path))
		}
		sources = append(sources, input)
	}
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
	return slices.DeleteFunc(errorsOf(result), func(f rules.Finding) bool { return slices.Contains(saved.Ignored[f.Subject.Text], f.Rule.ID) }), nil
}
