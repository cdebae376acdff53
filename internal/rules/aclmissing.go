package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
	"github.com/topicvet/topicvet/internal/support/edition"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var accessRules = []*Rule{&aclMissing, &aclWildcard, &aclUnused, &subjectOrphan}

// exampleUser returns a KafkaUser that has one ACL, on line 9.
func exampleUser(rule string) string {
	return "-- user.yaml --\napiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaUser\nmetadata: {name: router}\nspec:\n" +
		"  authentication: {type: scram-sha-512}\n  authorization:\n    type: simple\n    acls:\n      - " + rule
}

const exampleWriter = "-- application.properties --\nspring.kafka.template.default-topic=parcel-scans\n" +
	`spring.kafka.properties.sasl.jaas.config=ScramLoginModule required username="router" password="${PASSWORD}";` + "\n"

var aclMissing = Rule{
	ID:            "acl-missing",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "An application uses a topic or group that its ACLs do not allow.",
	What: "Reports a topic that an application reads, writes or derives, or a group that it joins, if the ACLs of its " +
		"principal do not allow that. It reports nothing unless the application's login is known, and all of that principal's " +
		"ACLs in sight can be worked out. It is a warning if the login may not apply to the name, or the name is only a default. " +
		"It is also a warning if the ACLs come only from commands or Terraform, as another repository may add more.",
	Why: "The broker refuses the client with an authorization error. Names that a tool makes, such as a sink's group, " +
		"are often outside a team's prefix.",
	Fix:      "Add the ACL that the finding names. If the application logs in as someone else, say so under principals in the config.",
	Bad:      exampleWriter + exampleUser("{resource: {type: topic, name: parcel-scans}, operations: [Read]}"),
	Want:     `error at application.properties:1:37 on "parcel-scans"`,
	Good:     exampleWriter + exampleUser("{resource: {type: topic, name: parcel-scans}, operations: [Write]}"),
	CheckAll: checkMissingACLs,
}

// A refusal is what an application may not do with one name.
type refusal struct {
	name       *inventory.Name
	operations inventory.Operations
	link       acl.Link
	deny       *inventory.ACL
	// mayBeAllowedElsewhere is set if an ACL that is out of sight could allow the operations.
	mayBeAllowedElsewhere bool
}

func checkMissingACLs(r *Reporter) {
	if edition.Light {
		return
	}
	if len(r.ACLs) == 0 || len(r.Logins)+len(r.StatedPrincipals) == 0 {
		return
	}
	type need struct {
		application, principal, name string
		kind                         inventory.Kind
		operations                   inventory.Operations
	}
	linker, sight := acl.NewLinker(r.Inventory, r.StatedPrincipals), acl.NewSight(r.Inventory)
	consumers := r.consumers()
	var refusals []refusal
	for i := range r.Names {
		n := &r.Names[i]
		isUse := n.Role >= inventory.Used || n.Access != inventory.UnknownAccess
		if !isUse || n.Kind == inventory.Pattern || n.Text == "" || r.traits[i]&isRefused != 0 || !r.judges(n) {
			continue
		}
		refused := refusalOf(n, linker, sight)
		if refused.operations == 0 {
			continue
		}
		// A config may set a group id that nothing uses.
		isJoined := n.Role == inventory.Derived || n.Is(inventory.ApplicationID) || consumers[n.Application().Name]
		isNeeded := n.Kind == inventory.Group && isJoined || n.Kind == inventory.Topic && n.Access != inventory.UnknownAccess
		refused.link.Certain = refused.link.Certain && isNeeded
		refusals = append(refusals, refused)
	}
	// One ACL fixes every mention, so only the most certain is reported.
	reported := map[need]bool{}
	for _, wantsCertain := range []bool{true, false} {
		for _, refused := range refusals {
			n := refused.name
			key := need{n.Application().Name, refused.link.Principal, n.Text, n.Kind, refused.operations}
			isCertain := refused.link.Certain && n.Evidence == inventory.Certain
			if isCertain == wantsCertain && !reported[key] {
				reported[key] = true
				r.Add(refused.finding())
			}
		}
	}
}

// consumers returns the applications that read some topic.
func (s *analysis) consumers() map[string]bool {
	consumers := map[string]bool{}
	for i := range s.Names {
		if n := &s.Names[i]; n.Kind != inventory.Group && n.Access&inventory.Read != 0 && n.Application() != nil {
			consumers[n.Application().Name] = true
		}
	}
	return consumers
}

// refusalOf returns the operations that none of the application's logins has.
func refusalOf(n *inventory.Name, linker *acl.Linker, sight *acl.Sight) refusal {
	refused := refusal{name: n}
	check := func(access inventory.Access, operation inventory.Operations) {
		links := linker.Links(n, access)
		var deny *inventory.ACL
		for _, link := range links {
			refuses, cause := sight.Refuses(link.Principal, n, operation)
			if !refuses {
				return
			}
			deny = cmp.Or(deny, cause)
		}
		if len(links) > 0 {
			certain := slices.IndexFunc(links, func(link acl.Link) bool { return link.Certain })
			refused.operations |= operation
			refused.link = links[max(certain, 0)]
			refused.deny = cmp.Or(refused.deny, deny)
			refused.mayBeAllowedElsewhere = refused.deny == nil &&
				slices.ContainsFunc(links, func(link acl.Link) bool { return !sight.HasFullList(link.Principal, n) })
		}
	}
	if n.Kind == inventory.Group || n.Access&inventory.Read != 0 {
		check(inventory.Read, inventory.ReadOperation)
	}
	if n.Kind == inventory.Topic && n.Access&inventory.Write != 0 {
		check(inventory.Write, inventory.WriteOperation)
	}
	if n.Kind == inventory.Topic && n.Access == inventory.UnknownAccess {
		check(inventory.UnknownAccess, inventory.AllOperations)
	}
	return refused
}

func (f refusal) finding() Finding {
	finding := Finding{Subject: f.name.Subject(), Detail: f.link.Principal, Describe: f.describe}
	if !f.link.Certain || f.mayBeAllowedElsewhere {
		finding.Severity = Warning
	}
	return finding
}

func (f refusal) describe() Description {
	n := f.name
	resource := acl.ResourceOf(n).String() + " " + glyph.Quote(n.Text)
	principal, operations := glyph.Quote(f.link.Principal), prose.And(f.operations.Names())
	verb := strings.ToLower(operations)
	switch {
	case n.Kind == inventory.Group:
		verb = "join"
	case f.operations == inventory.AllOperations:
		verb = "use"
		operations = "Read or Write"
	}
	d := Description{
		Message: fmt.Sprintf("%s may not %s the %s", glyph.Quote(n.Application().Name), verb, resource),
		Help:    fmt.Sprintf("Add an ACL that allows %s to %s the %s.", principal, operations, resource),
	}
	if f.deny != nil {
		d.Help = fmt.Sprintf("The ACL at %s denies that to %s, and a Deny wins over every Allow.", f.deny.Name.Where(), principal)
		d.Related = []inventory.Subject{inventory.TextSubject(f.deny.Name)}
	} else if n.Role == inventory.Derived && n.Kind == inventory.Topic {
		d.Help += " It also needs Create, unless the topic is created in advance."
	}
	if f.mayBeAllowedElsewhere {
		d.Help += " If another repository already adds that ACL, ignore this finding."
	}
	switch {
	case f.link.At.File == nil:
		d.Help += " The config states this principal."
	case f.link.Certain:
		d.Help += " The login is at " + f.link.At.Where() + "."
	default:
		d.Help += " The login is at " + f.link.At.Where() + ", but the deployed application may not use this name with it."
	}
	return d
}
