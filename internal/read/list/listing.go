package list

import (
	"regexp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A listing is the output of a tool. It is known by a line near its start,
// and its other lines, such as log noise, are passed over.
type listing struct {
	sign func() *regexp.Regexp
	// entry matches a line that names a topic, with the name as its group.
	entry func() *regexp.Regexp
	// repeats is set when a topic is named again for each of its partitions.
	repeats bool
}

const (
	describeLine = `(?m)^[ \t]*Topic: ?(\S+)[ \t]+(?:TopicId|PartitionCount|Partition):`
	kcatLine     = `(?m)^[ \t]*topic "(.*)" with \d+ partitions?:`
	// kubectlColumns are those of Strimzi's, Confluent's and other operators' topics.
	kubectlColumns = `[ \t][A-Z \t-]*\b(?:PARTITIONS?|CLUSTER)\b[A-Z \t-]*$`
	columnGap      = `(?:  |[ ]?\t)[ \t]*`
	resourceCell   = `(?:kafkatopic\.[\w.]+/)?([a-z0-9][\w.-]*)(?:` + columnGap + `| +\S+ +\d| *$)`
	// resourceLine is from kubectl get -o name.
	resourceLine = `(?m)^[ \t]*kafkatopic\.[\w.]+/(\S+)[ \t]*$`
)

var listings = []listing{
	{sign: lazy.Regexp(describeLine), entry: lazy.Regexp(describeLine), repeats: true},
	{sign: lazy.Regexp(`(?m)^Metadata for .* \(from broker |` + kcatLine), entry: lazy.Regexp(kcatLine)},
	{ // rpk topic list
		sign:  lazy.Regexp(`(?m)^[ \t]*NAME[ \t]+PARTITIONS[ \t]+REPLICAS[ \t]*$`),
		entry: lazy.Regexp(`^[ \t]*(\S+)[ \t]+\d+[ \t]+-?\d+[ \t]*$`),
	},
	{ // kubectl get kafkatopics --all-namespaces
		sign:  lazy.Regexp(`(?m)^[ \t]*NAMESPACE[ \t]+NAME` + kubectlColumns),
		entry: lazy.Regexp(`^[ \t]*[a-z0-9-]+` + columnGap + resourceCell),
	},
	{sign: lazy.Regexp(`(?m)^[ \t]*NAME` + kubectlColumns), entry: lazy.Regexp(`^[ \t]*` + resourceCell)},
	{sign: lazy.Regexp(resourceLine), entry: lazy.Regexp(resourceLine)},
}

// Every sign contains one of signWords. Looking for them first spares a plain list the regexes, which cost more than its whole check.
var signWords = []string{"Topic:", "Metadata for ", `topic "`, "NAME", "kafkatopic."}

func listingOf(file *inventory.File) *listing {
	head := file.Text[:min(len(file.Text), 64<<10)]
	if !slices.ContainsFunc(signWords, func(word string) bool { return strings.Contains(head, word) }) {
		return nil
	}
	for i := range listings {
		if listings[i].sign().MatchString(head) {
			return &listings[i]
		}
	}
	return nil
}

// IsListing reports whether file is the output of a tool that lists topics.
func IsListing(file *inventory.File) bool { return listingOf(file) != nil }

func (l *listing) read(file *inventory.File, into *inventory.Inventory) error {
	seen := map[string]bool{}
	for line := range lines(file) {
		at := l.entry().FindStringSubmatchIndex(line.Text)
		if at == nil {
			continue
		}
		name := line.Slice(at[2], at[3])
		if l.repeats {
			if seen[name.Text] {
				continue
			}
			seen[name.Text] = true
		}
		if err := add(declared(name), into); err != nil {
			return err
		}
	}
	return nil
}
