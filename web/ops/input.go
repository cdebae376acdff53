package ops

import (
	"path"
	"reflect"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
)

// checkInput is all that decides the result of a check.
type checkInput struct {
	Settings      Settings `json:"settings"`
	Texts         []Text   `json:"texts"`
	ApplicationID string   `json:"applicationId"`
	Column        string   `json:"column"`
}

const applicationIDName = "<application.id>"

func (in checkInput) resolve() ([]read.Input, engine.Options, error) {
	options, inputs, err := in.Settings.resolve()
	if err != nil {
		return nil, options, err
	}
	options.Source.Column = strings.TrimSpace(in.Column)
	// The files are one folder, in which Terraform finds its variables.
	folder := &struct{ fstest.MapFS }{fstest.MapFS{}}
	var neighbourhoods []string
	for _, text := range in.Texts {
		if text.Path == "" && text.isBlank() {
			continue
		}
		input, err := text.input()
		if err != nil {
			return nil, options, err
		}
		input.Cluster = in.Settings.clusterIDFor(options.Config, input.Path)
		neighbourhood := pastedPath + "/"
		if text.Path != "" {
			folder.MapFS[text.Path] = &fstest.MapFile{Data: []byte(text.Text)}
			input.Place = format.Place{Tree: folder, Entry: text.Path, Path: text.Path}
			neighbourhood, _ = path.Split(text.Path)
		}
		if !strings.HasSuffix(strings.TrimSuffix(text.Path, ".json"), ".tfvars") {
			inputs = append(inputs, input)
			neighbourhoods = append(neighbourhoods, neighbourhood)
		}
	}
	if strings.TrimSpace(in.ApplicationID) != "" {
		slices.Sort(neighbourhoods)
		for _, neighbourhood := range slices.Compact(neighbourhoods) {
			inputs = append(inputs, in.application(neighbourhood, options.Config))
		}
	}
	return inputs, options, nil
}

// application gives the application.id as if a file in a folder had set it, as
// the rules pair an id with the names beside it.
func (in checkInput) application(folder string, settings *config.Config) read.Input {
	file := &inventory.File{Path: folder + applicationIDName, Text: in.ApplicationID}
	id := file.Value(0, len(file.Text)).Trim()
	settings.Streams = []config.Application{{ID: id}}
	return read.Input{Path: file.Path, Known: &inventory.Inventory{
		Names: []inventory.Name{{Value: id, Kind: inventory.Group, Role: inventory.Used, Flags: inventory.ApplicationID}},
	}}
}

// latest saves checking again when only the filter or the page has changed.
var latest struct {
	input  checkInput
	result *engine.Result
}

func (in checkInput) check() (*engine.Result, error) {
	if latest.result != nil && reflect.DeepEqual(in, latest.input) {
		return latest.result, nil
	}
	latest.result = nil
	inputs, options, err := in.resolve()
	if err != nil {
		return nil, err
	}
	result, err := engine.Check(inputs, options)
	if err != nil {
		return nil, err
	}
	for _, file := range result.Inventory.Files {
		if strings.HasSuffix(file.Path, applicationIDName) {
			result.Summary.Files-- // It is a field of the page.
		}
	}
	latest.input = in
	latest.result = result
	return result, nil
}

// textAt returns the index of the text that findings call path, or -1.
func (in checkInput) textAt(path string) int {
	return slices.IndexFunc(in.Texts, func(text Text) bool { return text.path() == path })
}
