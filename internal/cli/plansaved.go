package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/planner"
	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// save writes a plan whose check had no errors.
func (r *planning) save(p *plan.Plan, file string) error {
	if err := atomicfile.CheckRegular(file); err != nil {
		return fmt.Errorf("cannot save the plan to %s: %w", file, err)
	}
	if info, err := os.Stat(file); err == nil && info.Size() > 0 && !planner.IsSaved(file) {
		return fmt.Errorf("%s exists and is not a saved plan: choose another file for --out", file)
	}
	saved, err := r.planner.Save(p)
	if err != nil {
		return err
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

// resume reads a saved plan, connects, and finds what is left of the plan.
func (r *planning) resume(ctx context.Context, path string) (*plan.Plan, error) {
	saved, err := planner.ReadSaved(path)
	if err != nil {
		return nil, err
	}
	options, err := r.in.options()
	if err != nil {
		return nil, err
	}
	if err := r.connect(ctx, options); err != nil {
		return nil, err
	}
	return r.planner.Resume(ctx, saved)
}
