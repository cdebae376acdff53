//go:build !light

// Package edition says which build this is. The light one is the page's first engine, which must be a
// small download. Code after "if edition.Light { return }" is left out of it, with all that only it calls.
package edition

// Light is set in a build that reads no ACL, compares no commits and audits no cluster.
const Light = false
