package list

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A log line such as "[2026-01-01 ...] WARN" also starts with a bracket.
var jsonStart = lazy.Regexp(`^\s*(\[\s*(["'{\[\]]|(-?\d+|null|true|false)\s*[,\]]|$)|\{\s*["}])`)

// LooksLikeJSON reports whether text starts as a JSON array or object does.
func LooksLikeJSON(text string) bool {
	return jsonStart().MatchString(tree.WithoutJSONComments(text[:min(len(text), 4096)]))
}

// Comments that start with "#", and code fences, which no dialect of JSON allows.
var jsonPreamble = lazy.Regexp("^(?:\\s*(?:(?://|#|```).*\n|/\\*(?s:.*?)\\*/))+")

var errPreamble = errors.New("it has a comment or a code fence above its JSON: remove that")

// hasPreamble keeps JSON under a comment from being read as one name a line.
func hasPreamble(text string) bool {
	preamble := jsonPreamble().FindString(text[:min(len(text), 4096)])
	return preamble != "" && LooksLikeJSON(text[len(preamble):])
}

// ErrNotAList is the error for valid JSON that lists no topics.
var ErrNotAList = errors.New(`it is JSON, but not an array of names or of objects with a "name" or "topic"`)

func readJSON(file *inventory.File, into *inventory.Inventory) error {
	if err := tree.CheckJSON(file); err != nil {
		return err
	}
	// No tree is built, as there may be millions of names.
	cursor := &tree.JSONCursor{File: file}
	wrapped := cursor.Peek() == '{'
	if wrapped && !seekKey(cursor, "topics") || cursor.Peek() != '[' {
		return ErrNotAList
	}
	cursor.Step()
	if wrapped || cursor.Peek() == '{' {
		return readObjects(cursor, into)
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

// seekKey enters an object and stops at a key's value.
func seekKey(cursor *tree.JSONCursor, key string) bool {
	for cursor.Step(); cursor.Peek() != '}'; cursor.Skip() {
		if cursor.Quoted().Text == key {
			return true
		}
	}
	return false
}

// readObjects takes the JSON of "rpk topic list", "kcat -L -J" and their like.
func readObjects(cursor *tree.JSONCursor, into *inventory.Inventory) error {
	for cursor.Peek() != ']' {
		name := readName(cursor)
		if !name.IsSet() {
			return ErrNotAList
		}
		if isFull(into) {
			return errTooMany
		}
		into.Add(declared(name))
	}
	return nil
}

// nameKeys are the keys that may hold an object's topic, the surest first.
var nameKeys = [...]string{"topic", "topic_name", "topicName", "name"}

func readName(cursor *tree.JSONCursor) inventory.Value {
	if cursor.Peek() != '{' {
		return cursor.Skip()
	}
	var names [len(nameKeys)]inventory.Value
	for cursor.Step(); cursor.Peek() != '}'; {
		rank := slices.Index(nameKeys[:], cursor.Quoted().Text)
		if value := cursor.Skip(); rank >= 0 {
			names[rank] = value
		}
	}
	cursor.Step()
	return cmp.Or(names[:]...)
}
