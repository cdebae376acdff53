//go:build conformance

// Package conformance holds the tests that compare topicvet's answers with
// those of real Apache Kafka. They need a JDK and Maven:
//
//	go test -tags conformance ./conformance/...
//
// A new test needs the conformance build tag. sharedBroker returns a broker that
// is already running. For more brokers, other properties or TLS and SASL
// listeners, call kafka.MustStart; the kafka package's comment describes the rest.
//
// Brokers listen on free loopback ports, and a failed test prints the end of
// their log. After a panic or a timeout, their data stays in topicvet-kafka-* in
// the temporary directory. That and conformance/target are safe to delete.
package conformance
