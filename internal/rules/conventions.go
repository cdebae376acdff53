package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// eachChosen checks the names that the user chose, each with the conventions of
// its file. A rule that uses it instead of CheckTopic can return early if it has no work.
func (r *Reporter) eachChosen(check func(*inventory.Name, []*convention.Convention, *Reporter)) {
	r.inChunks(func(start, end int, chunk *Reporter) {
		var file *inventory.File
		var conventions []*convention.Convention
		for i := start; i < end; i++ {
			if n := &r.Names[i]; r.isTopicWithin(i, Chosen) || r.isChosenByUser(i) {
				if n.File != file {
					file, conventions = n.File, r.Conventions[n.File]
				}
				if covering := convention.Covering(conventions, n); n.Role != inventory.Used || len(covering) > 0 {
					check(n, covering, chunk)
				}
			}
		}
	})
}

// isChosenByUser reports whether a name is used, and no declaration or tool in sight chooses it.
func (s *analysis) isChosenByUser(i int) bool {
	if n := &s.Names[i]; n.Role == inventory.Used && n.Kind == inventory.Topic {
		u := s.usage().byName[n.Text]
		return u != nil && !slices.ContainsFunc(u.origins, n.MayShareCluster)
	}
	return false
}

func underPreset(preset, files string) string {
	return "-- .topicvet.yaml --\nversion: 1\nconventions:\n  - preset: " + preset + "\n" + files
}

var conventionRule = Rule{
	ID:       "convention",
	Severity: Error,
	Needs:    NeedsConvention,
	Summary:  "The name does not follow your naming convention.",
	What: "Compares the names that you declare with your convention, and with applies-to also those that you only write or " +
		"use. The rule applies only if the config or --convention sets a convention.",
	Why: "ACLs, quotas and subscriptions select topics by the form of their names, and a topic cannot be renamed later.",
	Fix: "Change the name to match the template. For topics that already exist, record the findings with topicvet " +
		"baseline.",
	Bad:  underPreset("five-field", "-- topics.txt --\necomm.checkout_api.cart.abandoned.v1"),
	Want: `error at topics.txt:1:7 on "checkout_api"`,
	Good: underPreset("five-field", "-- topics.txt --\necomm.checkout-api.cart.abandoned.v1"),
	CheckAll: func(r *Reporter) {
		if len(r.Conventions) == 0 {
			return
		}
		r.eachChosen(func(n *inventory.Name, conventions []*convention.Convention, r *Reporter) {
			if len(conventions) > 0 && !convention.AnyMatches(conventions, n.Text) {
				// As reportRenaming, with less to hold for each of what may be millions.
				r.Report(n, func() Description { return r.withValidSuggestion(n, describeMisfit(n.Text, r.conventionsOf(n))) })
			}
		})
	},
}

func (r *Reporter) conventionsOf(n *inventory.Name) []*convention.Convention {
	return convention.Covering(r.Conventions[n.File], n)
}

func describeMisfit(name string, conventions []*convention.Convention) Description {
	d := convention.Diagnose(conventions, name)
	template := "The template is"
	if len(conventions) > 1 {
		template = fmt.Sprintf("The nearest of the %d templates is", len(conventions))
	}
	return Description{
		Message:    glyph.Quote(name) + " is against the convention: " + d.Problem,
		Help:       fmt.Sprintf("%s %s, as in %s.", template, d.Nearest.Template(), d.Nearest.Example()),
		Advice:     d.Problem,
		Suggestion: d.Suggestion,
		Marks:      d.Marks,
	}
}

var missingVersion = Rule{
	ID:       "missing-version",
	Severity: Warning,
	Needs:    NeedsConvention,
	Summary:  "The name has no version, which the recommended convention advises.",
	What:     "Reports a declared name that follows the convention but omits the optional version.",
	Why: "A schema change that breaks consumers needs a new topic next to the old one. If the name has a version from the " +
		"start, the new topic's name is obvious.",
	Fix:  "Add a version, such as .v1, to the end of the name.",
	Bad:  underPreset("recommended", "-- topics.txt --\nmarketing.clicks"),
	Want: `warning at topics.txt:1:11 on "clicks"`,
	Good: underPreset("recommended", "-- topics.txt --\nmarketing.clicks.v1"),
	CheckAll: func(r *Reporter) {
		advised := false
		for _, conventions := range r.Conventions {
			advised = advised || slices.ContainsFunc(conventions, (*convention.Convention).AdvisesVersion)
		}
		if advised {
			r.eachChosen(checkVersion)
		}
	},
}

func checkVersion(n *inventory.Name, conventions []*convention.Convention, r *Reporter) {
	i := slices.IndexFunc(conventions, func(c *convention.Convention) bool { return c.LacksVersion(n.Text) && c.Matches(n.Text) })
	if i < 0 || slices.ContainsFunc(conventions, func(c *convention.Convention) bool { return !c.LacksVersion(n.Text) && c.Matches(n.Text) }) {
		return
	}
	r.reportRenaming(n, func() Description {
		d := Description{
			Message: glyph.Quote(n.Text) + " has no version",
			Help:    "A schema change that breaks consumers needs a new topic. With a version, its name is obvious.",
			Marks:   mark(strings.LastIndexByte(n.Text, '.')+1, len(n.Text)),
		}
		d.Advice = d.Message
		versioned := conventions[i].WithVersion(n.Text)
		if stem := strings.TrimRight(n.Text, "0123456789"); stem != n.Text && strings.HasSuffix(stem, "-v") {
			versioned = stem[:len(stem)-2] + ".v" + n.Text[len(stem):]
		}
		if topic.Validate(versioned) == nil && conventions[i].Matches(versioned) && !conventions[i].LacksVersion(versioned) {
			d.Suggestion = versioned
		}
		return d
	})
}

var autoCreate = Rule{
	ID:       "auto-create",
	Remedy:   NewSetting,
	Severity: Warning,
	Needs:    NeedsConvention,
	Summary:  "A broker that creates topics on first use lets anyone bypass the convention.",
	What: "Reports a broker configuration that turns auto.create.topics.enable on. The rule applies only if a convention is " +
		"set. It reads server.properties, Compose files, Strimzi's Kafka resource and MSK configurations. A file that leaves " +
		"the setting out is not reported, although Kafka's default is true.",
	Why: "A client that asks for any name can get a topic with that name and with default settings. Nothing checks that " +
		"name.",
	Fix:  "Set auto.create.topics.enable to false, and declare each topic.",
	Bad:  underPreset("recommended", "-- server.properties --\nlog.dirs=/var/lib/kafka\nauto.create.topics.enable=true"),
	Want: `warning at server.properties:2:27 on "true"`,
	Good: underPreset("recommended", "-- server.properties --\nlog.dirs=/var/lib/kafka\nauto.create.topics.enable=false"),
	CheckAll: func(r *Reporter) {
		if r.Live != nil {
			r.checkLiveAutoCreate()
			return
		}
		if len(r.Conventions) == 0 {
			return
		}
		for _, value := range r.AutoCreate {
			r.ReportText(value.WithText("auto.create.topics.enable"), func() Description {
				return Description{
					Message: "auto.create.topics.enable is on, so any client can bypass the convention",
					Help:    "A mistyped name becomes a topic. Set it to false, and declare each topic.",
				}
			})
		}
	},
}
