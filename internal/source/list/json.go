package list

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/lazy"
	"github.com/topicvet/topicvet/internal/source/tree"
)

// A log line such as "[2026-01-01 ...] WARN" also starts with a bracket.
var jsonStart = lazy.Regexp(`^\s*(\[\s*(["'{\[\]]|(-?\d+|null|true|false)\s*[,\]]|$)|\{\s*["}])`)

// LooksLikeJSON reports whether text starts as a JSON array or object does.
func LooksLikeJSON(text string) bool { return jsonStart().MatchString(text[:min(len(text), 4096)]) }

// Comments and code fences, which JSON does not allow.
var jsonPreamble = lazy.Regexp("^(?:\\s*(?:(?://|#|```).*\n|/\\*(?s:.*?)\\*/))+")

var errPreamble = errors.New("it has a comment or a code fence above its JSON: remove that")

// hasPreamble keeps JSON under a comment from being read as one name a line.
func hasPreamble(text string) bool {
	preamble := jsonPreamble().FindString(text[:min(len(text), 4096)])
	return preamble != "" && LooksLikeJSON(text[len(preamble):])
}

// errNotAList is the error for valid JSON that lists no topics.
var errNotAList = errors.New(`it is JSON, but not an array of names or of objects with a "name" or "topic"`)

func readJSON(file *inventory.File, into *inventory.Inventory) error {
	if err := tree.CheckJSON(file); err != nil {
		return err
	}
	// Strings are read without a tree, as there may be millions.
	cursor := tree.JSONCursor{File: file}
	if cursor.Peek() != '[' {
		return readObjects(file, into)
	}
	if cursor.Step(); cursor.Peek() == '{' {
		return readObjects(file, into)
	}
	reserve(into, strings.Count(file.Text, ",")+1)
	for count := 1; cursor.Peek() != ']'; count++ {
		if cursor.Peek() != '"' {
			return fmt.Errorf("entry %d of the JSON array is not a string", count)
		}
		if isFull(into) {
			return errTooMany
		}
		into.Add(declared(cursor.Quoted()))
	}
	return nil
}

// readObjects takes the JSON of "rpk topic list", "kcat -L -J" and their like.
func readObjects(file *inventory.File, into *inventory.Inventory) error {
	root, err := tree.ParseJSON(file)
	if err != nil {
		return err
	}
	if root.Is(tree.Map) {
		root = root.Get("topics")
	}
	if !root.Is(tree.List) {
		return errNotAList
	}
	for _, item := range root.Items() {
		name := cmp.Or(item.Scalar(), item.Scalar("topic"), item.Scalar("topic_name"), item.Scalar("topicName"), item.Scalar("name"))
		if !name.IsSet() {
			return errNotAList
		}
		if isFull(into) {
			return errTooMany
		}
		into.Add(declared(name))
	}
	return nil
}
