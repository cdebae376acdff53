// Package mirror predicts what MirrorMaker 2 does with a topic, given its name.
//
// MirrorMaker keeps no record of which topics are copies. A [Policy] writes the
// source cluster's alias into the name of each copy, and reads it back later to
// keep the copy from returning. So the name alone decides whether a topic is
// copied, and a local name that looks like a copy is treated as one.
//
// [NewDefault] and [NewIdentity] are Kafka's two policies, with their quirks.
// [NewTemplate] stands for a custom Java class, and any Go type may implement
// [Policy] too. [Replicates] and [IsCycle] make MirrorMaker's decisions for one
// flow, in a given [Behaviour]. [Verify] looks for names on which a policy would
// loop or mislead a failover, and [Misreadings] for local names that look like copies.
//
// The policies never change once made, and are safe for concurrent use.
package mirror
