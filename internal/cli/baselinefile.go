package cli

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
)

// A baselineFile is a baseline that this run is going to replace. Another run may write it first.
type baselineFile struct {
	found atomicfile.Snapshot
	// old are the entries from which this run starts. There are none if it starts afresh.
	old config.Baseline
}

func openBaseline(path string, afresh bool) (*baselineFile, error) {
	found, err := atomicfile.Take(path)
	if err != nil || afresh {
		return &baselineFile{found: found}, err
	}
	old, err := entriesOf(found)
	return &baselineFile{found, old}, err
}

func entriesOf(snapshot atomicfile.Snapshot) (config.Baseline, error) {
	if !snapshot.Exists {
		return nil, nil
	}
	file, err := decode.Read(filepath.ToSlash(snapshot.Path), bytes.NewReader(snapshot.Content), read.MaxListBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", snapshot.Path, err)
	}
	return config.ParseBaseline(file)
}

// replace writes the updated entries, together with the changes that other runs have made meanwhile. It returns what it wrote.
func (b *baselineFile) replace(updated config.Baseline) (config.Baseline, error) {
	merged := config.Baseline{}
	maps.Copy(merged, updated)
	err := writing(b.found.Path, func(ctx context.Context) error {
		return atomicfile.Locked(ctx, b.found.Path, func() error {
			if err := b.addOthersChanges(merged); err != nil {
				return err
			}
			return atomicfile.Write(b.found.Path, merged.Bytes())
		})
	})
	return merged, err
}

func (b *baselineFile) addOthersChanges(merged config.Baseline) error {
	if b.found.IsCurrent() {
		return nil
	}
	now, err := atomicfile.Take(b.found.Path)
	if err != nil {
		return err
	}
	current, err := entriesOf(now)
	if err != nil {
		return err
	}
	// A run that starts afresh may have found a damaged file, which has no entries.
	before, _ := entriesOf(b.found)
	for key, entry := range current {
		if _, wasThere := before[key]; !wasThere {
			merged[key] = entry
		}
	}
	for key := range b.old {
		if _, stays := current[key]; !stays {
			delete(merged, key)
		}
	}
	notice("%s changed during this run; those changes are kept", b.found.Path)
	return nil
}
