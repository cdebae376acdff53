//go:build conformance

// Package conformance holds the tests that compare topicvet's answers with
// those of real Apache Kafka. They need a JDK and Maven:
//
//	go test -tags conformance ./conformance/...
package conformance
