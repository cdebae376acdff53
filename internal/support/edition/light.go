//go:build light

package edition

// Light is set in a build that reads no ACL, compares no commits and audits no cluster.
const Light = true
