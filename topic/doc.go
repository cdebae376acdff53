// Package topic is Apache Kafka's own arithmetic on names: which topic names
// the broker accepts, which pairs it treats as one, which partition of
// __consumer_offsets stores a group, and which partition a key goes to.
//
// Kafka is written in Java, so a length is a count of UTF-16 units and a hash
// runs over those units. The answers are valid for Kafka 3.9 to 4.4. The package
// imports the standard library alone.
package topic
