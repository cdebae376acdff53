package rules

import (
	"slices"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// Settings are the user's choices that rules take into account.
type Settings struct {
	KafkaVersion release.Version
	// Strict holds that every topic in use is declared, and every name checked.
	Strict bool
	// Conventions holds, for each file that has any, those of which its names
	// must satisfy one.
	Conventions   map[*inventory.File][]*convention.Convention
	VolatileWords []string
	// MaxLength is by cluster, for hosts that stop short of Kafka's limit.
	MaxLength map[inventory.Cluster]int
	// Limits are for the topics whose cluster is not in ClusterLimits, which is by name.
	Limits        Limits
	ClusterLimits map[string]Limits
	// Severities are the user's own, by rule. Run does not apply them, but
	// suggests no name that they make an error.
	Severities map[string]Severity
	// StatedPrincipals are the config's, by application.
	StatedPrincipals map[string]string
	// Before is an earlier state of the project, if there is one to compare with.
	Before *inventory.Inventory
	// Changes are what a change, or a Terraform plan, does to topics.
	Changes []*change.Change
	// Renumbered has the Streams topics that a change to the topology renames, by new name.
	Renumbered map[string]streams.Change
	// ScopeOf, if set, replaces ScopeByRole. Such a run is about chosen names, so
	// it leaves out the advice on the set as a whole.
	ScopeOf func(*inventory.Name) Scope
	// Live is set if the names are those of a running cluster.
	Live *LiveCluster
}

// Reporter gives a rule all that it may look at, and takes its findings.
type Reporter struct {
	*analysis
	Settings
	rule     *Rule
	findings []Finding
	// filled are the earlier blocks of findings. One growing slice would be copied many times.
	filled [][]Finding
	// onTrial is set while a suggestion is judged.
	onTrial bool
}

// Report records a finding at the rule's own severity.
func (r *Reporter) Report(n *inventory.Name, describe func() Description) {
	r.Add(Finding{Subject: n.Subject(), Describe: describe})
}

// ReportText is Report for a subject that is no name.
func (r *Reporter) ReportText(text inventory.Value, describe func() Description) {
	r.Add(Finding{Subject: inventory.TextSubject(text), Describe: describe})
}

// Add records a finding that needs a severity or a detail of its own.
func (r *Reporter) Add(finding Finding) {
	if finding.Subject.File != nil && finding.Subject.File.IsForeign() {
		return
	}
	finding.Rule = r.rule
	if finding.Severity == RuleDefault {
		finding.Severity = r.rule.Severity
	}
	if r.Live != nil && !r.onTrial {
		finding.Describe = r.rule.forExistingTopic(finding.Describe)
	}
	if len(r.findings) >= blockSize && len(r.findings) == cap(r.findings) {
		r.filled = r.blocks()
		r.findings = make([]Finding, 0, blockSize)
	}
	r.findings = append(r.findings, finding)
}

const blockSize = 256

func (r *Reporter) blocks() [][]Finding { return append(r.filled, r.findings) }

const chunkSize = 1 << 11

// inChunks checks runs of the names side by side, each with a Reporter of its own.
func (r *Reporter) inChunks(check func(start, end int, chunk *Reporter)) {
	found := parallel.Chunks(len(r.Names), chunkSize, func(start, end int) [][]Finding {
		chunk := &Reporter{analysis: r.analysis, Settings: r.Settings, rule: r.rule}
		check(start, end, chunk)
		return chunk.blocks()
	})
	r.filled = append(r.filled, slices.Concat(found...)...)
}

// Run judges a sorted inventory. The findings are in no particular order.
func Run(inv *inventory.Inventory, settings Settings) []Finding {
	findings, _ := RunAndFindUnique(inv, settings)
	return findings
}

// RunAndFindUnique is Run. It also marks, by index, names that are known to be mentioned only once, as the rules find that out anyway.
func RunAndFindUnique(inv *inventory.Inventory, settings Settings) (findings []Finding, isUnique []bool) {
	analysed := newAnalysis(inv, settings.ScopeOf)
	all := slices.DeleteFunc(All(), func(rule *Rule) bool { return rule.OnePerRun && settings.ScopeOf != nil })
	analysed.topicRules = slices.DeleteFunc(slices.Clone(all), func(rule *Rule) bool { return rule.CheckTopic == nil })
	each := &Reporter{analysis: analysed, Settings: settings}
	each.inChunks(func(start, end int, chunk *Reporter) {
		for i := start; i < end; i++ {
			chunk.judge(i, analysed.topicRules)
		}
	})
	whole := make([][][]Finding, len(all))
	parallel.Each(len(all), func(i int) {
		if rule := all[i]; rule.CheckAll != nil {
			r := &Reporter{analysis: analysed, Settings: settings, rule: rule}
			rule.CheckAll(r)
			whole[i] = r.blocks()
		}
	})
	findings = slices.Concat(slices.Concat(append(whole, each.blocks())...)...)
	capLikely(findings, inv.Names)
	return mergeShared(findings, inv.Names), analysed.isUnique
}

func (r *Reporter) judge(i int, rules []*Rule) {
	scope := r.topicScope(i)
	for _, rule := range rules {
		if scope <= rule.Scope && (rule.Traits == 0 || r.traits[i]&rule.Traits != 0) {
			r.rule = rule
			rule.CheckTopic(&r.Names[i], r)
		}
	}
}
