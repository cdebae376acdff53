package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
)

const aclTool = "kafka-acls"

var aclSwitches = []string{"--add", "--remove", "--list", "--producer", "--consumer", "--idempotent", "--cluster", "--force"}

// aclResources are the flags that name a resource, with what --producer and --consumer allow on it.
var aclResources = map[string]struct{ producer, consumer []string }{
	"--topic":            {[]string{"Write", "Describe", "Create"}, []string{"Read", "Describe"}},
	"--group":            {nil, []string{"Read"}},
	"--transactional-id": {[]string{"Write", "Describe"}, nil},
}

// recordACLs reads a line of kafka-acls. Each of its principals gets an ACL for each resource and host.
func (e *evaluator) recordACLs(words []text) {
	line := parseArguments(words, nil, aclSwitches)
	// An unknown word may be any flags, such as a further --operation.
	hasUnknownFlags := slices.ContainsFunc(line.positional, func(word text) bool { return word.has(unknown) })
	if !line.has("--add") {
		return
	}
	for _, permission := range []string{"allow", "deny"} {
		hosts := line.texts("--" + permission + "-host")
		if hosts == nil {
			hosts = []string{acl.Wildcard}
		}
		principals := line.texts("--" + permission + "-principal")
		if hasUnknownFlags && permission == "allow" && principals == nil && !line.has("--deny-principal") {
			principals = []string{acl.Unknown}
		}
		const aclSteps = 20
		if !e.spend(len(principals) * len(hosts) * len(line.options) * aclSteps) {
			return
		}
		resources := line.aclsWithoutOwner(hasUnknownFlags, e.at)
		for _, principal := range principals {
			for _, host := range hosts {
				for _, written := range resources {
					written.Principal = principal
					written.Host = host
					written.Permission = permission
					e.ACLs = append(e.ACLs, written.Parse())
				}
			}
		}
	}
}

// aclsWithoutOwner returns the resources and operations of a line.
func (c *commandLine) aclsWithoutOwner(hasUnknownFlags bool, at inventory.Span) (acls []acl.Written) {
	stated, isProducer, isConsumer := c.texts("--operation"), c.has("--producer"), c.has("--consumer")
	patternType := knownText(c.last("--resource-pattern-type"))
	for _, o := range c.options {
		roles, isResource := aclResources[o.flag]
		if !isResource || len(o.value) == 0 {
			continue
		}
		written := acl.Written{ResourceType: o.flag, PatternType: patternType, Operations: slices.Clone(stated), At: at}
		if name := o.value.trim(blanks); knownText(name) != acl.Unknown {
			written.Name = name.value()
		}
		if isProducer {
			written.Operations = append(written.Operations, roles.producer...)
		}
		if isConsumer {
			written.Operations = append(written.Operations, roles.consumer...)
		}
		if !isProducer && !isConsumer && stated == nil {
			written.Operations = []string{"All"}
		}
		if written.Operations != nil {
			acls = append(acls, written)
		}
	}
	if hasUnknownFlags {
		acls = append(acls, acl.Written{At: at})
	}
	return acls
}

// texts returns the value of each occurrence of a flag.
func (c *commandLine) texts(flag string) (values []string) {
	for _, o := range c.options {
		if o.flag == flag {
			values = append(values, knownText(o.value))
		}
	}
	return values
}

func knownText(word text) string {
	if word.has(unknown) || variableReference().MatchString(word.String()) {
		return acl.Unknown
	}
	return strings.TrimSpace(word.String())
}
