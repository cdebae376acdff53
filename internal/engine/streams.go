package engine

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
)

// StreamsResult is the internal topics of one application, judged.
type StreamsResult struct {
	*Result
	Topics []streams.Topic
	// CutShort says that a part of the topology is missing, and so Topics may be too few.
	CutShort bool
	// Changes are those since an older topology, if one was given.
	Changes []streams.Change
}

// Streams reads one topology. Further inputs are what it is compared with.
func Streams(topology read.Input, applicationID string, context []read.Input, options Options) (*StreamsResult, error) {
	return StreamsSince(nil, topology, applicationID, context, options)
}

// StreamsSince is Streams for a topology that replaces an older one, which may be nil.
func StreamsSince(
	old *StreamsResult, topology read.Input, applicationID string, context []read.Input, options Options,
) (*StreamsResult, error) {
	file := &inventory.File{Path: "<application-id>", Text: applicationID, Virtual: true}
	id := file.Value(0, len(file.Text)).Trim()
	known := &inventory.Inventory{
		Files: []*inventory.File{file},
		Names: []inventory.Name{{Value: id, Kind: inventory.Group, Role: inventory.Used, Flags: inventory.ApplicationID}},
	}
	withID := *options.Config
	withID.Streams = []config.Application{{ID: id}}
	options.Config = &withID
	options.compared = hasExisting(context)
	inv, err := Load(append(slices.Clip(context), topology, read.Input{Path: file.Path, Known: known}), options)
	if err != nil {
		return nil, err
	}
	if len(inv.Topologies) != 1 {
		return nil, fmt.Errorf(`%s is not the text of Topology#describe(), which has "Sub-topology:" and "Source:" lines`, topology.Path)
	}
	parsed := streams.Parse(inv.Topologies[0])
	result := &StreamsResult{Topics: parsed.Topics(id.Text), CutShort: parsed.Gap != nil}
	if old != nil && old.CutShort {
		options.Notices = append(slices.Clip(options.Notices), "The old topology seems cut short, so the comparison is not complete.")
	}
	if old != nil {
		result.Changes = streams.Compare(old.Topics, result.Topics)
		options.renumbered = renamesByNewName(result.Changes)
	}
	result.Result = Judge(inv, options)
	return result, nil
}

func renamesByNewName(changes []streams.Change) map[string]streams.Change {
	renames := map[string]streams.Change{}
	for _, change := range changes {
		if change.From != "" && change.To != "" {
			renames[change.To] = change
		}
	}
	return renames
}
