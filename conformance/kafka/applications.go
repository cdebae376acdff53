//go:build conformance

package kafka

import (
	"context"
	"os/exec"
)

// ConnectWorker is [Java] for a distributed Connect worker that has Debezium's
// PostgreSQL connector and the file connectors. Its release is [MirrorVersion].
func ConnectWorker(ctx context.Context, properties string) (*exec.Cmd, error) {
	jars := func() (string, error) { return jarsOf("connect-pom.xml", MirrorVersion()) }
	return javaOn(ctx, jars, []string{logLevel("warn")}, "org.apache.kafka.connect.cli.ConnectDistributed", properties)
}

// SpringApplication is [Java] for a source file that uses a release of Spring Kafka.
func SpringApplication(ctx context.Context, version, source string, args ...string) (*exec.Cmd, error) {
	jars := func() (string, error) { return jarsOf("spring-pom.xml", version) }
	return javaOn(ctx, jars, []string{logLevel("warn")}, source, args...)
}

// FreeAddr returns a loopback address on which nothing listens.
func FreeAddr() (string, error) {
	addrs, err := freeAddrs(1)
	if err != nil {
		return "", err
	}
	return addrs[0], nil
}
