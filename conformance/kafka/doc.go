//go:build conformance

// Package kafka runs real Apache Kafka on the loopback interface, so that
// tests and benchmarks can ask it rather than a model of it.
//
// Maven resolves the jars that conformance/pom.xml names. [Start] formats and
// starts a KRaft cluster, [Java] runs a Kafka tool or a Java source file, and
// [Binary] builds topicvet. These return errors; the functions whose names
// begin with Must do the same for a test, fail it on error and clean up after
// it. Nothing is skipped: a missing Java or Maven is an error.
package kafka
