package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

var aclWildcard = Rule{
	ID:       "acl-wildcard",
	Severity: Error,
	Summary:  "An ACL's name is a glob or a regex, which Kafka takes literally.",
	What: `Reports "*" and other pattern syntax in the name of an ACL. Kafka has one wildcard: the name "*" alone, in a literal ACL. ` +
		"It is a warning for a group or a transactional id, which may contain any character.",
	Why:      "Kafka accepts the ACL, but it matches nothing. So an Allow gives no access, and a Deny protects nothing.",
	Fix:      `Use a prefixed ACL without the "*", a literal "*", or one ACL for each name.`,
	Bad:      exampleUser(`{resource: {type: topic, name: "parcel-*"}, operations: [Read]}`),
	Want:     `error at user.yaml:9:48 on "*"`,
	Good:     exampleUser(`{resource: {type: topic, name: "parcel-", patternType: prefix}, operations: [Read]}`),
	CheckAll: checkWildcards,
}

const patternSyntax = `*?+[]()|^$\`

// eachNamedACL visits the ACLs whose name is known, once for each place and text.
func (s *analysis) eachNamedACL(visit func(a *inventory.ACL)) {
	seen := map[inventory.Value]bool{}
	for i := range s.ACLs {
		if a := &s.ACLs[i]; !a.Unresolved && a.Resource != inventory.OtherResource && a.Match != inventory.Glob && !seen[a.Name] {
			seen[a.Name] = true
			visit(a)
		}
	}
}

func checkWildcards(r *Reporter) {
	if edition.Light {
		return
	}
	r.eachNamedACL(func(a *inventory.ACL) {
		name, syntax, severity := a.Name.Text, patternSyntax, Error
		if a.Resource != inventory.TopicResource {
			syntax = "*"
			severity = Warning
		}
		isGroup := func(group *inventory.Name) bool { return acl.Covers(a, inventory.GroupResource, group.Text) }
		isWildcard := name == acl.Wildcard && a.Match == inventory.Literal
		if !strings.ContainsAny(name, syntax) || isWildcard || slices.ContainsFunc(r.groups, isGroup) {
			return
		}
		describe := func() Description { return describeWildcard(a) }
		r.Add(Finding{Subject: inventory.TextSubject(a.Name), Severity: severity, Describe: describe})
	})
}

// prefixPattern is a glob or a regex that only fixes the start of a name.
var prefixPattern = lazy.Regexp(`^\^?((?:[\w.-]|\\[.-])*?)(\.[*+]|\*+)\$?$`)

// meantPrefix returns what a pattern's names start with, if that is all that it says.
func meantPrefix(pattern string) (prefix string, found bool) {
	parts := prefixPattern().FindStringSubmatch(pattern)
	if parts == nil {
		return "", false
	}
	prefix = strings.ReplaceAll(parts[1], `\`, "")
	// In "orders.*" the dot is a separator. In "orders-.*" it is a regex's.
	if parts[2] == ".*" && prefix != "" && pattern == prefix+".*" && !spelling.IsSeparator(rune(prefix[len(prefix)-1])) {
		prefix += "."
	}
	return prefix, true
}

func describeWildcard(a *inventory.ACL) Description {
	d := Description{
		Message: fmt.Sprintf("Kafka takes %s literally, so this ACL matches no %s", glyph.Quote(a.Name.Text), a.Resource),
		Help:    "An ACL can only match a whole name or its start. Write one ACL for each name, or give the names a common prefix.",
		Marks:   marksWhere(a.Name.Text, func(r rune) bool { return strings.ContainsRune(patternSyntax, r) }),
	}
	prefix, found := meantPrefix(a.Name.Text)
	match := inventory.Prefixed
	switch {
	case !found:
		return d
	case prefix == "":
		match = inventory.Literal
		d.Suggestion = acl.Wildcard
		d.Help = fmt.Sprintf(`To match every %s, use the name "*" with the literal pattern type.`, a.Resource)
	default:
		d.Suggestion = prefix
		d.Help = fmt.Sprintf("Use the name %s with the prefix pattern type.", glyph.Quote(prefix))
	}
	if match != a.Match { // An edit of the name alone would not fix it.
		d.At = d.Place(inventory.TextSubject(a.Name))
	}
	if d.Suggestion == a.Name.Text {
		d.Suggestion = ""
	}
	return d
}

var aclUnused = Rule{
	ID:            "acl-unused",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "An ACL matches no known name, and is a near miss of one.",
	What: "Reports an ACL that matches no known topic or group, if its name or prefix is a likely typo of a known one. " +
		"Other unused ACLs are not reported, as their topics may be in another repository.",
	Why:      "The ACL does not apply to the topic or group that it was written for.",
	Fix:      "Correct the name in the ACL.",
	Bad:      "-- topics.txt --\nparcel-scans\n" + exampleUser("{resource: {type: topic, name: parcel-scnas}, operations: [Read]}"),
	Want:     `warning at user.yaml:9:40 on "parcel-scnas"`,
	Good:     "-- topics.txt --\nparcel-scans\n" + exampleUser("{resource: {type: topic, name: parcel-scans}, operations: [Read]}"),
	CheckAll: checkUnusedACLs,
}

func checkUnusedACLs(r *Reporter) {
	if edition.Light {
		return
	}
	unused := r.unusedACLs()
	if len(unused) == 0 {
		return
	}
	typos := [...]*spelling.TypoIndex[*inventory.ACL]{
		inventory.Literal: spelling.NewTypoIndex[*inventory.ACL](), inventory.Prefixed: spelling.NewTypoIndex[*inventory.ACL](),
	}
	for _, a := range unused {
		typos[a.Match].Add(a.Name.Text, a)
	}
	index, reported := acl.NewIndex(r.ACLs), map[*inventory.ACL]bool{}
	compare := func(n *inventory.Name, match inventory.Match, meant string) {
		for a := range typos[match].TyposFor(meant) {
			if reported[a] || !mayBeMeantFor(a, n, index) || match == inventory.Prefixed && endsWord(a.Name.Text) != endsWord(meant) {
				continue
			}
			reported[a] = true
			r.ReportText(a.Name, func() Description {
				return Description{
					Message: fmt.Sprintf("the ACL for %s matches no known %s, but is similar to %s",
						glyph.Quote(a.Name.Text), a.Resource, glyph.Quote(meant)),
					Help:       fmt.Sprintf("It does not apply to the %s %s.", a.Resource, glyph.Quote(n.Text)),
					Suggestion: meant, Related: inventory.Subjects(n),
				}
			})
		}
	}
	hasPrefixes := slices.ContainsFunc(unused, func(a *inventory.ACL) bool { return a.Match == inventory.Prefixed })
	for i := range r.Names {
		n := &r.Names[i]
		if n.Kind == inventory.Pattern || r.traits[i]&isRefused != 0 {
			continue
		}
		compare(n, inventory.Literal, n.Text)
		for end := 1; hasPrefixes && end <= len(n.Text); end++ {
			if end == len(n.Text) || endsWord(n.Text[:end]) || endsWord(n.Text[:end+1]) {
				compare(n, inventory.Prefixed, n.Text[:end])
			}
		}
	}
}

func endsWord(text string) bool { return spelling.IsSeparator(rune(text[len(text)-1])) }

// unusedACLs returns the ACLs for topics and groups that cover no known name. Patterns are for acl-wildcard.
func (s *analysis) unusedACLs() (unused []*inventory.ACL) {
	if len(s.ACLs) == 0 {
		return nil
	}
	var candidates []inventory.ACL
	s.eachNamedACL(func(a *inventory.ACL) {
		if a.Resource != inventory.TransactionResource && !strings.ContainsAny(a.Name.Text, patternSyntax) {
			candidates = append(candidates, *a)
		}
	})
	index, used := acl.NewIndex(candidates), map[*inventory.ACL]bool{}
	for i := range s.Names {
		if n := &s.Names[i]; n.Kind != inventory.Pattern {
			for _, a := range index.Covering(acl.ResourceOf(n), n.Text) {
				used[a] = true
			}
		}
	}
	for i := range candidates {
		if !used[&candidates[i]] {
			unused = append(unused, &candidates[i])
		}
	}
	return unused
}

// mayBeMeantFor is false if the principal has the same rights on the name already, as it then has both on purpose.
func mayBeMeantFor(a *inventory.ACL, n *inventory.Name, index *acl.Index) bool {
	if a.Resource != acl.ResourceOf(n) || a.OnCluster().IsKnownToDiffer(n.Cluster()) ||
		inventory.TestFolderOf(a.Name.File.Path) != inventory.TestFolderOf(n.File.Path) {
		return false
	}
	return !slices.ContainsFunc(index.Covering(a.Resource, n.Text), func(other *inventory.ACL) bool {
		return other.Principal == a.Principal && other.Deny == a.Deny && other.Operations&a.Operations == a.Operations
	})
}
