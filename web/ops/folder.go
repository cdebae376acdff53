//go:build !light

package ops

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

type folderRequest struct {
	// Name is the folder's own name, which an application at its top takes.
	Name     string   `json:"name"`
	Settings Settings `json:"settings"`
}

// folderAnswer has all that the page shows of a folder, so that the engine can stop and free its memory.
type folderAnswer struct {
	Name     string `json:"name"`
	Tone     string `json:"tone"`
	Headline string `json:"headline"`
	// Gaps say what the browser may have kept from the check.
	Gaps []string `json:"gaps"`
	// Remarks say what the check has used, and what it has left out.
	Remarks []string `json:"remarks"`
	// Findings and Unchecked have at most maxListed each, and More counts the rest. The reports have all.
	Findings  []finding     `json:"findings"`
	Unchecked []leftOver    `json:"unchecked"`
	More      int           `json:"more"`
	Topics    []mappedTopic `json:"topics"`
	Text      string        `json:"text"`
	JSON      string        `json:"json"`
}

const maxListed = 5000

// CheckFolder answers with what "topicvet check ." and "topicvet graph" find in a folder.
func CheckFolder(files fs.FS, request []byte, onProgress func(Progress)) []byte {
	run := typed(func(r folderRequest) (folderAnswer, error) {
		return checkFolder(newFolderTree(files, r.Name, onProgress), r.Settings)
	})
	answer, err := run(request)
	r := reply{Answer: answer}
	if err != nil {
		r = replyTo(err)
	}
	data, err := json.Marshal(r)
	if err != nil {
		panic(err) // Answers contain only text, numbers and lists.
	}
	return data
}

func checkFolder(tree *folderTree, settings Settings) (folderAnswer, error) {
	options, err := folderOptions(tree, settings)
	if err != nil {
		return folderAnswer{}, err
	}
	excluded := walk.Excluding(options.Config.Exclude)
	search := &walk.Search{Wanted: read.WantedBy(options.Config.Extractors), Excluded: func(path string, isFolder bool) bool {
		return options.Config.Extends(path) || excluded(options.Config.Relative(path), isFolder)
	}}
	inputs, err := search.Folder(format.Place{Tree: tree, Entry: ".", Path: "."})
	if err != nil {
		return folderAnswer{}, err
	}
	for i := range inputs {
		inputs[i].SearchedFolder = "."
	}
	tree.expect(inputs)
	existing, err := settings.existingInputs()
	if err != nil {
		return folderAnswer{}, err
	}
	result, err := engine.Check(append(existing, inputs...), options)
	if err != nil {
		return folderAnswer{}, err
	}
	return describeFolder(tree, settings, result, tree.gaps(search))
}

// folderOptions prefers the folder's own config and baseline. Without a config of its own, the page's stands for one above the folder.
func folderOptions(tree *folderTree, settings Settings) (engine.Options, error) {
	ownConfig, err := firstOf(tree, config.FileNames...)
	if err != nil {
		return engine.Options{}, err
	}
	ownBaseline, err := firstOf(tree, config.BaselineName)
	if err != nil {
		return engine.Options{}, err
	}
	if ownConfig != nil {
		settings = Settings{KafkaVersion: settings.KafkaVersion, Convention: settings.Convention}
	}
	options, _, err := settings.resolve()
	if err == nil && ownConfig != nil {
		options.Config, err = config.Load(ownConfig, tree.openExtended)
		if err == nil && settings.Convention != "" {
			options.Config, err = options.Config.WithPreset(settings.Convention)
		}
	}
	if err == nil && ownBaseline != nil {
		options.Baseline, err = config.ParseBaseline(ownBaseline)
	}
	// The page's config and baseline may be for more than this folder, so their entries are not called unused.
	options.WholeProject = strings.TrimSpace(settings.Config+settings.Baseline) == ""
	options.Excerpt = false
	return options, err
}

// firstOf reads the first of some files that exists, or returns nil.
func firstOf(tree fs.FS, names ...string) (*inventory.File, error) {
	for _, name := range names {
		file, err := decode.Open(tree, name, name, read.MaxListBytes)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	return nil, nil
}

func describeFolder(tree *folderTree, settings Settings, result *engine.Result, gaps []string) (folderAnswer, error) {
	summary, unchecked := result.Summary, result.Inventory.Unchecked
	answer := folderAnswer{
		Name: glyph.Visible(tree.name), Tone: judgementOf(result).Tone, Headline: report.Headline(summary),
		Findings:  each(atMost(result.Findings, maxListed), findingOf),
		Unchecked: each(atMost(unchecked, maxListed), leftOverOf),
		Topics:    mapOf(result),
		Gaps:      each(gaps, glyph.Visible),
	}
	if summary.Names+summary.Derived+len(result.Findings) == 0 || len(gaps) > 0 && answer.Tone == "fine" {
		answer.Tone = "unchecked"
	}
	answer.More = len(result.Findings) - len(answer.Findings) + len(unchecked) - len(answer.Unchecked)
	answer.Remarks = each(slices.Concat(
		report.Details(summary, "Not compared with a cluster: add its topics under Existing topics."),
		result.Notices, settingsInForce(tree, settings),
	), sentence)
	var textErr, jsonErr error
	answer.Text, textErr = printed("text", result)
	answer.JSON, jsonErr = printed("json", result)
	return answer, errors.Join(textErr, jsonErr)
}

// settingsInForce names the config, and each setting of the page that makes the result differ from a plain "topicvet check .".
func settingsInForce(tree fs.FS, settings Settings) []string {
	var remarks []string
	ownConfig, _ := firstOf(tree, config.FileNames...) // The check has read it already.
	ownBaseline, _ := firstOf(tree, config.BaselineName)
	switch {
	case ownConfig != nil:
		remarks = append(remarks, "The config is the folder's own "+ownConfig.Path+".")
	case strings.TrimSpace(settings.Config) != "" && settings.Folder != "":
		remarks = append(remarks, "The folder has no config, so the page's config is used, as if the folder were at "+settings.Folder+".")
	case strings.TrimSpace(settings.Config) != "":
		remarks = append(remarks, "The folder has no config, so the page's config is used.")
	}
	if ownConfig == nil && ownBaseline == nil && strings.TrimSpace(settings.Baseline) != "" {
		remarks = append(remarks, "The folder has no baseline, so the page's baseline is used.")
	}
	if settings.Convention != "" {
		remarks = append(remarks, "The page's settings add --convention "+settings.Convention+".")
	}
	if settings.KafkaVersion != "" {
		remarks = append(remarks, "The page's settings add --kafka-version "+settings.KafkaVersion+".")
	}
	return remarks
}

func printed(formatName string, result *engine.Result) (string, error) {
	var out strings.Builder
	printer := report.NewPrinter(&out, report.Style{All: true})
	printer.Result(formatName, result)
	err := printer.Flush()
	return out.String(), err
}
