package ops

import (
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// fix is a rules.Edit in a form that the page can send back. Start and End count bytes.
type fix struct {
	Path        string `json:"path"`
	Start       int    `json:"start"`
	End         int    `json:"end"`
	Replacement string `json:"replacement"`
	OldName     string `json:"oldName"`
	NewName     string `json:"newName"`
	Safe        bool   `json:"safe"`
}

// fixFor returns nil unless there is an edit, and it is in a text that the user can change.
func (in checkInput) fixFor(edit *rules.Edit) *fix {
	if edit == nil || in.textAt(edit.Span.File.Path) < 0 {
		return nil
	}
	return &fix{
		Path: edit.Span.File.Path, Start: int(edit.Span.Start), End: int(edit.Span.End),
		Replacement: edit.Replacement, OldName: edit.OldName, NewName: edit.NewName, Safe: edit.Safe,
	}
}

type fixRequest struct {
	Input checkInput `json:"input"`
	Fix   fix        `json:"fix"`
}

var errOutdatedFix = errors.New("the input has changed since this edit was suggested")

// applyFix returns the text that the fix is in, with the edit made.
func applyFix(request fixRequest) (Text, error) {
	in, f := request.Input, request.Fix
	before, err := in.check()
	if err != nil {
		return Text{}, err
	}
	textIndex := in.textAt(f.Path)
	fileIndex := slices.IndexFunc(before.Inventory.Files, func(file *inventory.File) bool { return file.Path == f.Path })
	if textIndex < 0 || fileIndex < 0 {
		return Text{}, errOutdatedFix
	}
	file := before.Inventory.Files[fileIndex]
	if f.Start < 0 || f.Start > f.End || f.End > len(file.Text) {
		return Text{}, errOutdatedFix
	}
	in.Texts = slices.Clone(in.Texts)
	edited := &in.Texts[textIndex]
	edited.BOM = file.HadBOM
	reload := func(text string) (*inventory.Inventory, error) {
		edited.Text = text
		inputs, options, err := in.resolve()
		if err != nil {
			return nil, err
		}
		return engine.Load(inputs, options)
	}
	edit := rules.Edit{Span: file.Span(f.Start, f.End), Replacement: f.Replacement, OldName: f.OldName, NewName: f.NewName}
	edited.Text, err = engine.ApplyEdit(before.Inventory, edit, reload)
	return *edited, err
}
