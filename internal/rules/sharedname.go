package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func sharedExample(id string) string {
	return "-- billing/streams.properties --\napplication.id=counter\n-- routing/streams.properties --\napplication.id=" + id
}

var sharedName = Rule{
	ID:            "shared-name",
	Severity:      Warning,
	Remedy:        Workaround,
	ComparesFiles: true,
	Summary:       "Two owners share a name that must be private.",
	What: "Reports two Connect clusters with one group or storage topic, two Debezium connectors with one history topic, and " +
		"two applications with one Streams id or one default dead-letter topic. It is an error if two Connect clusters or " +
		"connectors are known to be deployed together, with the same Kafka address.",
	Why:      "Each owner takes the other's records or partitions for its own. Kafka does not report that.",
	Fix:      "Give each owner its own name. If the two are on different clusters, say so under clusters in the config.",
	Bad:      sharedExample("counter"),
	Want:     `warning at routing/streams.properties:1:16 on "counter"`,
	Good:     sharedExample("router"),
	CheckAll: checkSharedNames,
}

var sharingWords = [...]struct{ owners, thing, help string }{
	inventory.WorkerGroup: {"Connect clusters", "group",
		"Workers with one group id form one cluster, and run each other's connectors. Give each cluster its own group and storage topics."},
	inventory.WorkerStorage: {"Connect clusters", "storage topic",
		"Each cluster reads the other's records as its own. Give each cluster its own group and storage topics."},
	inventory.SchemaHistory: {"connectors", "schema history topic",
		"After a restart, a connector may recover the wrong schema or fail. Give each connector its own history topic."},
	inventory.StreamsID: {"applications", "application.id",
		"They join one group and share internal topics, although their topologies differ. Give each application its own id."},
	inventory.DeadLetters: {"applications", "default dead-letter topic",
		"Their failed records are mixed, so one application may get the other's when they are replayed. Give each its own topic."},
}

// An owner is one mention of a private name.
// Owners are not compared if their Kafka addresses or stacks differ, or their folders differ only by an environment or a
// number.
type owner struct {
	*inventory.Name
	inventory.Ownership
	// stack is the folder of the nearest Compose file, which probably starts a Kafka of its own. It may be empty.
	stack string
}

// maxOwners limits the earlier owners that a mention is compared with.
const maxOwners = 64

func checkSharedNames(r *Reporter) {
	type key struct {
		text    string
		purpose inventory.Purpose
	}
	type report struct {
		key
		owner string
	}
	earlier, reported := map[key][]owner{}, map[report]bool{}
	var stacks map[string]bool
	owned := namesWhere(r.Inventory, func(n *inventory.Name) bool {
		return n.Ownership() != nil && n.Evidence == inventory.Certain && n.Text != ""
	})
	r.sortByBlame(owned)
	for _, n := range owned {
		ownership := n.Ownership()
		if stacks == nil {
			stacks = composeFolders(r.Files)
		}
		current, k := owner{n, *ownership, nearestFolder(n.File, stacks)}, key{n.Text, ownership.Purpose}
		rival := slices.IndexFunc(earlier[k], current.clashesWith)
		if rival >= 0 && r.judges(n) && !reported[report{k, current.title()}] {
			reported[report{k, current.title()}] = true
			r.Add(current.finding(earlier[k][rival]))
		}
		if len(earlier[k]) < maxOwners {
			earlier[k] = append(earlier[k], current)
		}
	}
}

func composeFolders(files []*inventory.File) map[string]bool {
	folders := map[string]bool{}
	for _, file := range files {
		if strings.Contains(path.Base(file.Path), "compose") {
			folders[file.Folder()] = true
		}
	}
	return folders
}

func nearestFolder(file *inventory.File, among map[string]bool) string {
	for folder := file.Folder(); ; folder = path.Dir(folder) {
		if among[folder] {
			return folder
		}
		if path.Dir(folder) == folder {
			return ""
		}
	}
}

func (o owner) title() string {
	if o.Owner != "" {
		return o.Owner
	}
	return userOf(o.Name)
}

func (o owner) clashesWith(other owner) bool {
	switch {
	case !o.IsComparedWith(other.Name), o.Servers != other.Servers && o.Servers != "" && other.Servers != "":
		return false
	case o.Owner == "":
		return o.stack == other.stack && areDifferentPrograms(o.Name, other.Name)
	case o.Owner == other.Owner:
		return false
	}
	return o.IsDeployedWith(other.Name) || o.stack == other.stack && !areVariants(o.File.Folder(), other.File.Folder())
}

// areDifferentPrograms compares only modules. Several workloads or services often run one program.
func areDifferentPrograms(a, b *inventory.Name) bool {
	first, second := a.Application(), b.Application()
	if first == nil || second == nil || first.Kind != inventory.ModuleApplication || second.Kind != inventory.ModuleApplication {
		return false
	}
	return first.Name != second.Name && !areVariants(first.Name, second.Name) && !areVariants(first.Folder, second.Folder)
}

var variantWords = strings.Fields("dev development local test testing qa uat stage staging preprod prod production sandbox v")

// areVariants reports whether two different names or paths differ only in environments and numbers.
func areVariants(a, b string) bool {
	stem := func(text string) []string {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(variantWords, word) })
	}
	return a != b && slices.Equal(stem(a), stem(b))
}

func (o owner) finding(rival owner) Finding {
	finding := Finding{Subject: o.Subject(), Describe: func() Description {
		words := sharingWords[o.Purpose]
		return Description{
			Message: fmt.Sprintf("the %s %s and %s share the %s %s",
				words.owners, glyph.Quote(rival.title()), glyph.Quote(o.title()), words.thing, glyph.Quote(o.Text)),
			Help:    words.help,
			Related: inventory.Subjects(rival.Name),
		}
	}}
	if o.Servers != "" && o.Servers == rival.Servers && o.IsDeployedWith(rival.Name) {
		finding.Severity = Error
	}
	return finding
}
