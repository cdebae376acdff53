// Package application reads the configs of applications that use topics.
package application

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
)

// Readers are this package's readers.
var Readers = []format.Reader{spring.reader(), microProfile.reader(), clientReader, springByName}

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func endsWithAny(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
