package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/internal/project/config"
)

// choosePath finds where the config goes and what is there, before any input is read.
func (a *adoption) choosePath() error {
	working, err := os.Getwd()
	if err != nil {
		return fmt.Errorf("cannot find the working directory: %w", err)
	}
	a.configPath = cmp.Or(project.FindConfig(working), config.FileNames[0])
	if filepath.Dir(a.configPath) != "." {
		return fmt.Errorf("%s already covers this folder; to start again, run init --force beside it", a.configPath)
	}
	if a.dryRun {
		return nil
	}
	a.oldConfig, err = atomicfile.Take(a.configPath)
	if err != nil {
		return err
	}
	if isPresent(a.configPath) && !a.force {
		return alreadyExists(a.configPath)
	}
	a.oldBaseline, err = atomicfile.Take(config.BaselineName)
	return err
}

// isPresent also counts a link to nothing.
func isPresent(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func alreadyExists(path string) error {
	return fmt.Errorf("%s already exists; --force replaces it, and --dry-run only shows the proposal", path)
}

// write writes both files and then announces them. If any of that fails, both are put back as they were.
func (a *adoption) write(configText, baseline []byte, announce func() error) error {
	return writing(a.configPath, func(ctx context.Context) error {
		return atomicfile.Locked(ctx, config.BaselineName, func() error {
			if err := a.checkNothingIsLost(baseline); err != nil {
				return err
			}
			// The config comes last, so that it is never there without its baseline.
			err := atomicfile.Write(config.BaselineName, baseline)
			if err == nil {
				err = atomicfile.Write(a.configPath, configText)
			}
			if err == nil {
				err = announce()
			}
			if err != nil {
				return errors.Join(err, a.oldConfig.Restore(), a.oldBaseline.Restore())
			}
			return nil
		})
	})
}

func (a *adoption) checkNothingIsLost(baseline []byte) error {
	for _, old := range []atomicfile.Snapshot{a.oldConfig, a.oldBaseline} {
		if !old.IsCurrent() {
			return fmt.Errorf("something else wrote %s during this run, so init has written nothing", old.Path)
		}
	}
	// An init that was killed between its two files has left this very baseline.
	if isPresent(config.BaselineName) && !a.force && !bytes.Equal(a.oldBaseline.Content, baseline) {
		return alreadyExists(config.BaselineName)
	}
	return nil
}
