package list

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/topic"
)

var (
	toolFailure = lazy.Regexp(`(?m)^(Error while executing |Exception in thread |Error from server|` +
		`(?i:error): |% ERROR: Failed to acquire metadata)`)
	// looseArray starts a list or a set as Python or JavaScript prints it.
	looseArray = lazy.Regexp(`^\s*(\[\s*'|\{\s*("[^"]*"\s*[,}]|'))`)
	bullet     = lazy.Regexp(`^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+|[•◦▪●○■‣⁃–—][ \t]*)`)
)

// hasPunctuation reports whether text has one of some ASCII characters, or may have a word processor's quotes
// or bullets. In UTF-8, all of those start with the same byte.
func hasPunctuation(text, ascii string) bool {
	return strings.ContainsAny(text, ascii) || strings.IndexByte(text, "•"[0]) >= 0
}

// ReadExisting is Read for the topics that a cluster has. It also takes the shapes that people paste,
// and refuses text that no cluster could have listed, as a check against that would prove nothing.
func ReadExisting(file *inventory.File, column string, into *inventory.Inventory) error {
	if strings.Contains(file.Text, " ") {
		if at := toolFailure().FindStringIndex(file.Text); at != nil {
			return notAListing(file.Span(at[0], at[1]), "is an error message")
		}
	}
	var err error
	if looseArray().MatchString(file.Text[:min(len(file.Text), 4096)]) {
		err = readPasted(file, into)
	} else {
		err = readWith(file, column, into, readPasted)
	}
	if err != nil {
		return err
	}
	for _, entry := range into.Unchecked {
		if inventory.PlaceholderReason(entry.Text) != "" {
			return notAListing(entry.Span, "has a placeholder")
		}
	}
	return skipIllegalNames(into)
}

// skipIllegalNames leaves the odd mistyped name unchecked. It refuses a listing that has a message, or mostly illegal names.
func skipIllegalNames(into *inventory.Inventory) error {
	isIllegal := func(n inventory.Name) bool { return n.Kind == inventory.Topic && topic.Validate(n.Text) != nil }
	var illegal []inventory.Span
	for i := range into.Names {
		n := &into.Names[i]
		if !isIllegal(*n) {
			continue
		}
		if len(strings.Fields(n.Text)) > 2 || strings.Contains(n.Text, ": ") {
			return notAListing(n.Span, illegalText)
		}
		illegal = append(illegal, n.Span)
	}
	if len(illegal) == 0 {
		return nil
	}
	if 2*len(illegal) > len(into.Names) {
		return notAListing(illegal[0], illegalText)
	}
	for _, n := range into.Names {
		if isIllegal(n) {
			into.Skip(n.Value, "no cluster can have a topic with this name, so it is left out of the listing")
		}
	}
	into.Names = slices.DeleteFunc(into.Names, isIllegal)
	return nil
}

const illegalText = "contains text that is not a topic name"

// notAListing never quotes the text, which may be anything.
func notAListing(at inventory.Span, problem string) error {
	return fmt.Errorf("it is not a listing of a cluster's topics: line %d %s. If a command made it, check that the command succeeded",
		at.Location().Line, problem)
}

// readPasted takes lines that may have bullets, quotes, brackets and several names.
func readPasted(file *inventory.File, into *inventory.Inventory) error {
	if !hasPunctuation(file.Text, " \t,;:\"'`[{") {
		return readLines(file, into)
	}
	return readEntries(file, into, func(line inventory.Value) []inventory.Value {
		if strings.EqualFold(strings.Trim(line.Text, layout), "topics:") || line.Text == "---" {
			return nil
		}
		if !hasPunctuation(line.Text, " \t,;\"'`[]{}") {
			return []inventory.Value{line}
		}
		marker := bullet().FindString(line.Text)
		return splitPasted(line.Slice(len(marker), len(line.Text)))
	})
}

// splitPasted cuts a line at commas and semicolons, and takes the brackets and quotes off the parts.
func splitPasted(line inventory.Value) []inventory.Value {
	if !hasPunctuation(line.Text, ",;\"'`[]{}") {
		return []inventory.Value{line}
	}
	var names []inventory.Value
	for start := 0; start < len(line.Text); {
		length := strings.IndexAny(line.Text[start:], ",;")
		if length < 0 {
			length = len(line.Text) - start
		}
		if name := unwrap(line.Slice(start, start+length)); name.Text != "" {
			names = append(names, name)
		}
		start += length + 1
	}
	return names
}

func unwrap(part inventory.Value) inventory.Value {
	if inventory.PlaceholderReason(part.Text) != "" {
		return part.Trim()
	}
	const wrapping = layout + "[]{}\"'`“”‘’„"
	end := len(strings.TrimRight(part.Text, wrapping))
	return part.Slice(end-len(strings.TrimLeft(part.Text[:end], wrapping)), end)
}

// isCommaList reports whether text is a single line of legal names with commas between them.
func isCommaList(text string) bool {
	line := strings.TrimSpace(text)
	if strings.Contains(line, "\n") {
		return false
	}
	count := 0
	for cell := range strings.SplitSeq(strings.TrimSuffix(line, ","), ",") {
		if !isLegal(strings.Trim(cell, layout+`"`)) || isNumber(cell) {
			return false
		}
		count++
	}
	return count > 1
}

// readCommaList leaves the line unchecked if it could as well be the heading of an empty spreadsheet.
func readCommaList(file *inventory.File, isSpreadsheet bool, into *inventory.Inventory) error {
	line := file.Value(0, len(file.Text)).Trim()
	names := splitPasted(line)
	for _, name := range names {
		if isSpreadsheet && headingScore(name.Text, "") >= scoreName {
			into.SkipDeclared(line, "it is the only row, and may be a heading or a list of names")
			return nil
		}
	}
	for _, name := range names {
		if err := add(declared(name), into); err != nil {
			return err
		}
	}
	return nil
}
