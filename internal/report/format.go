//go:build !light

// Package report writes results, with one file for each output format.
package report

import "github.com/topicvet/topicvet/internal/engine"

// Format is one way to write the result of a check.
type Format struct {
	Name  string
	Write func(*Printer, *engine.Result)
}

// Formats lists them all. The first is the default.
var Formats = []Format{
	{"text", writeText},
	{"concise", writeConcise},
	{"json", writeJSON},
	{"sarif", writeSARIF},
	{"github", writeGitHub},
	{"gitlab", writeGitLab},
	{"markdown", writeMarkdown},
}

// FormatNames returns the name of each format.
func FormatNames() []string {
	var names []string
	for _, format := range Formats {
		names = append(names, format.Name)
	}
	return names
}

// Result writes a result in the format of that name.
func (p *Printer) Result(name string, result *engine.Result) {
	for _, format := range Formats {
		if format.Name == name {
			format.Write(p, result)
		}
	}
}
