package engine

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
)

// StreamsResult is the internal topics of one application, judged.
type StreamsResult struct {
	*Result
	Topics []streams.Topic
}

// Streams reads one topology. Further inputs are what it is compared with.
func Streams(topology read.Input, applicationID string, context []read.Input, options Options) (*StreamsResult, error) {
	file := &inventory.File{Path: "<application-id>", Text: applicationID, Virtual: true}
	id := file.Value(0, len(file.Text)).Trim()
	known := &inventory.Inventory{
		Files: []*inventory.File{file},
		Names: []inventory.Name{{Value: id, Kind: inventory.Group, Role: inventory.Used, Flags: inventory.ApplicationID}},
	}
	withID := *options.Config
	withID.Streams, options.Config = []config.Application{{ID: id}}, &withID
	result, err := Check(append(slices.Clip(context), topology, read.Input{Path: file.Path, Known: known}), options)
	if err != nil {
		return nil, err
	}
	if len(result.Inventory.Topologies) != 1 {
		return nil, fmt.Errorf(`%s is not the text of Topology#describe(), which has "Sub-topology:" and "Source:" lines`, topology.Path)
	}
	return &StreamsResult{result, streams.Parse(result.Inventory.Topologies[0]).Topics(id.Text)}, nil
}

// CompareWith returns what has changed since an older topology, and makes an
// error of each numbered topic whose renaming strands state.
func (r *StreamsResult) CompareWith(old *StreamsResult) []streams.Change {
	changes := streams.Compare(old.Topics, r.Topics)
	renamed := map[string]streams.Change{}
	for _, change := range changes {
		if change.From != "" && change.To != "" {
			renamed[change.To] = change
		}
	}
	for i := range r.Findings {
		if change, ok := renamed[r.Findings[i].Subject.Text]; ok {
			rules.Renumbered(&r.Findings[i], change.From, change.Kind == streams.Changelog)
		}
	}
	r.override()
	rules.Sort(r.Findings)
	r.Summarise()
	return changes
}
