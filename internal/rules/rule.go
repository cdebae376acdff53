// Package rules judges an inventory. A rule is one value that contains its check
// and its documentation. Each file contains a few related rules.
package rules

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Severity is how much a finding matters.
type Severity int8

// The severities. A reported finding is a Note, a Warning or an Error, in rising order.
const (
	// RuleDefault is for a finding that is not yet added: it gets its rule's severity.
	RuleDefault Severity = iota
	Note
	Warning
	Error
)

// Off is the severity that the config gives to a rule that is switched off. It is below all others.
const Off Severity = -1

var severityNames = []string{"", "note", "warning", "error"}

func (s Severity) String() string {
	if s == Off {
		return "off"
	}
	return severityNames[s]
}

// ParseSeverity reads "note", "warning" or "error".
func ParseSeverity(text string) (Severity, error) {
	if i := slices.Index(severityNames, text); i > 0 {
		return Severity(i), nil
	}
	return RuleDefault, fmt.Errorf("%q is not a severity: write error, warning or note", text)
}

// Rule is one thing that can be wrong.
type Rule struct {
	ID       string
	Severity Severity
	// Summary states the problem in one sentence.
	Summary string
	// What, Why and Fix are the sections of the rule's page: "What it does",
	// "Why it matters" and "What to do". Each is plain text in full sentences.
	What, Why, Fix string
	// Bad and Good are examples, and are run as a test. Each is a list of
	// names, or files in txtar form, each after a "-- path --" line.
	Bad, Good string
	// Want is what the test expects the rule to report for Bad: the severity, the
	// place and the underlined text. A list of names is the file topics.txt.
	Want string
	// OnePerRun marks a rule whose one finding is about all the names.
	OnePerRun bool
	// ComparesFiles marks a rule that looks for a second name in any file. It is
	// asked only about a finding that is absent; one that is there names its own files.
	ComparesFiles bool
	// Remedy says what helps once the topic exists. HelpOnCluster, if set, then replaces a finding's help.
	Remedy        Remedy
	HelpOnCluster string
	Needs         Need

	// A rule checks each topic that has one of the Traits (any topic, if there
	// are none) and is within Scope, or else the whole inventory at once.
	Scope      Scope
	Traits     Traits
	CheckTopic func(n *inventory.Name, r *Reporter)
	CheckAll   func(r *Reporter)
}

// Need is what a run must have before it looks for all of a rule's findings.
// Without it, no suppression of the rule is unused, and no baseline entry stale.
type Need uint8

// The needs.
const (
	NeedsNothing Need = iota
	NeedsConvention
	NeedsStrict
	// NeedsFlag stands for a flag that most runs leave out, such as --since.
	NeedsFlag
)

// Family is a group of related rules.
type Family struct {
	Title string
	Rules []*Rule
}

var brokerRules = []*Rule{&emptyName, &dotName, &tooLong, &illegalCharacter, &metricCollision}

// Families lists every rule, in the order of the documentation.
func Families() []Family {
	return []Family{
		{"What the broker refuses", brokerRules},
		{"Legal, and regretted", []*Rule{
			&caseCollision, &uppercase, &leadingHyphen, &hiddenDirectory, &reservedName, &internalPrefix,
			&streamsHeadroom, &logDirOverflow, &metricRisk, &mixedSeparators, &separatorStyles, &leadingUnderscore,
			&duplicateName,
		}},
		{"Group ids", []*Rule{&groupInvalid, &applicationIDIllegal, &groupWhitespace, &groupLookalike}},
		{"Conventions", []*Rule{&conventionRule, &missingVersion, &volatileWord, &autoCreate}},
		{"Changes", []*Rule{&topicRemoved, &topicChanged, &topicRenamed, &groupRenamed, &BaselineGrew}},
		{"Suppressions and the baseline", []*Rule{&UnusedSuppression, &StaleBaseline}},
		{"Patterns, Streams and Connect", []*Rule{&patternInvalid, &patternUnmatched, &streamsUnnamed, &streamsPrefix, &dlqLoop, &sinkName, &sourceMerge}},
		{"Mirroring", []*Rule{&mirrorLoop, &mirrorConfig, &mirrorMerge, &mirrorUncovered, &mirrorSkipped, &mirrorRenamed}},
		{"Wiring", []*Rule{&topicMismatch, &undeclaredTopic, &sharedName, &avroName}},
		{"ACLs and schema subjects", accessRules},
		{"Policy and audit", []*Rule{&TopicPolicy, &missingTopic, &topicDrift}},
		{"Declarations", []*Rule{&duplicateDeclaration, &kubernetesName, &topicConfig, &topicDurability, &UnreadableFile}},
	}
}

// All returns every rule.
func All() []*Rule {
	var all []*Rule
	for _, family := range Families() {
		all = append(all, family.Rules...)
	}
	return all
}

// IDs returns the id of every rule.
func IDs() []string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// ByID returns the rule with an id, or nil.
func ByID(id string) *Rule {
	for _, rule := range All() {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}
