//go:build !light

package report

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// GitHub rejects a whole log that passes one of these limits.
const (
	maxSARIFResults   = 25_000
	maxSARIFLocations = 1000
)

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifRule struct {
	ID                   string    `json:"id"`
	ShortDescription     sarifText `json:"shortDescription"`
	FullDescription      sarifText `json:"fullDescription"`
	Help                 sarifText `json:"help"`
	DefaultConfiguration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
	Properties struct {
		Tags []string `json:"tags"`
	} `json:"properties"`
}

type sarifLocation struct {
	ID       int       `json:"id,omitempty"`
	Message  sarifText `json:"message,omitzero"`
	Physical struct {
		Artifact struct {
			URI         string    `json:"uri"`
			Description sarifText `json:"description,omitzero"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifResult struct {
	RuleID              string            `json:"ruleId"`
	Level               string            `json:"level"`
	Message             sarifText         `json:"message"`
	Locations           []sarifLocation   `json:"locations"`
	RelatedLocations    []sarifLocation   `json:"relatedLocations,omitempty"`
	PartialFingerprints map[string]string `json:"partialFingerprints"`
}

type sarifNotification struct {
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

// writeSARIF writes SARIF 2.1.0, whose levels have the names of our severities.
func writeSARIF(p *Printer, result *engine.Result) {
	const indent = "    "
	// The findings are sorted with errors first.
	shown := *result
	shown.Findings = result.Findings[:min(len(result.Findings), maxSARIFResults)]
	if notice := sarifCutNotice(result); notice != "" {
		p.Notices = append(p.Notices, notice)
	}
	p.Printf("{\n  \"$schema\": %q,\n  \"version\": \"2.1.0\",\n  \"runs\": [{\n", sarifSchema)
	p.Printf(indent + `"tool": {"driver": {"name": "topicvet", `)
	if p.ToolVersion != "" {
		p.Printf(`"version": %q, "semanticVersion": %[1]q, `, p.ToolVersion)
	}
	p.Printf(`"rules": `)
	p.Array(StreamOf(RuleDocs(), sarifRuleOf), indent)
	p.Printf("}},\n" + indent + `"columnKind": "unicodeCodePoints",` + "\n" + indent + `"results": `)
	seen := fingerprints{}
	p.Array(streamOver(findingAnnotations(&shown), func(a annotation) sarifResult { return sarifResultOf(a, seen.next(a.key)) }), indent)
	p.Printf(",\n" + indent + `"invocations": [{"executionSuccessful": true, "toolExecutionNotifications": `)
	p.Array(sarifNotifications(result), indent)
	p.Printf("}]\n  }]\n}\n")
}

func sarifRuleOf(doc *RuleDoc) sarifRule {
	bad, good := strings.Join(exampleLines(doc.Bad), "\n"), strings.Join(exampleLines(doc.Good), "\n")
	rule := sarifRule{ID: doc.ID, ShortDescription: sarifText{Text: doc.Summary}, FullDescription: sarifText{Text: doc.Why}}
	var plain, markdown string
	for _, section := range doc.sections() {
		plain += section.title + ": " + section.text + "\n\n"
		markdown += "**" + section.title + ":** " + Markdown(section.text) + "\n\n"
	}
	const layout = "%sReported:\n\n%s\n\nNot reported:\n\n%s"
	rule.Help = sarifText{fmt.Sprintf(layout, plain, bad, good), fmt.Sprintf(layout, markdown, codeBlock(bad), codeBlock(good))}
	rule.DefaultConfiguration.Level = doc.Severity
	rule.Properties.Tags = []string{doc.Family}
	return rule
}

func sarifResultOf(a annotation, fingerprint string) sarifResult {
	result := sarifResult{
		RuleID: a.key.Rule, Level: a.severity.String(), Message: sarifMessage(oneLine(a.lines())),
		Locations: []sarifLocation{sarifLocationOf(a.at)},
		// GitHub reads only the second. Left to itself it hashes the text that
		// follows, so that a new name in a list would reopen its neighbour's alert.
		PartialFingerprints: map[string]string{"topicvet/v1": fingerprint, "primaryLocationLineHash": fingerprint},
	}
	for i, other := range a.related[:min(len(a.related), maxSARIFLocations-1)] {
		location := sarifLocationOf(other.Span)
		location.ID, location.Message = i+1, sarifMessage(glyph.Quote(other.Text))
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	return result
}

// sarifCutNotice is empty if all findings fit.
func sarifCutNotice(result *engine.Result) string {
	if len(result.Findings) <= maxSARIFResults {
		return ""
	}
	return fmt.Sprintf("the SARIF log contains only %s of %s, errors first, because GitHub rejects more; --format json gives all",
		prose.Number(maxSARIFResults), prose.Count(len(result.Findings), "finding"))
}

// sarifNotifications say what the results do not cover. None is an error, even
// in a strict run: in SARIF that would mean that the results are incomplete.
func sarifNotifications(result *engine.Result) Stream {
	return func(yield func(any) bool) {
		if notice := sarifCutNotice(result); notice != "" && !yield(sarifNotification{Level: "warning", Message: sarifMessage(notice)}) {
			return
		}
		for a := range uncheckedAnnotations(result) {
			if !yield(sarifNotification{"warning", sarifMessage(a.message), []sarifLocation{sarifLocationOf(a.at)}}) {
				return
			}
		}
		verdict, details := resultVerdict(result)
		for _, text := range slices.Concat(result.Notices, []string{oneLine(append([]string{verdict}, details...))}) {
			if !yield(sarifNotification{Level: "note", Message: sarifMessage(glyph.Visible(text))}) {
				return
			}
		}
	}
}

var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage keeps text from being read as a placeholder or a link.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return sarifText{Text: sarifBraces.Replace(text)}
}

// sarifLocationOf gives even what is no file a URI, made of its label, since
// GitHub refuses a whole log if one result has none.
func sarifLocationOf(span inventory.Span) (location sarifLocation) {
	at := cleanLocation(span)
	location.Physical.Artifact.URI = uriOf(at.Path)
	if span.File.Virtual {
		location.Physical.Artifact.Description = sarifMessage(glyph.Visible(at.Path) + " is not a file.")
	}
	location.Physical.Region = sarifRegion{at.Line, at.Column, at.Line, at.EndColumn}
	return location
}

func uriOf(name string) string {
	if isAbsolute(name) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}).String()
	}
	// A colon would make a scheme of what comes before it.
	return strings.ReplaceAll((&url.URL{Path: name}).EscapedPath(), ":", "%3A")
}
