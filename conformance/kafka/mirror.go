//go:build conformance

package kafka

import (
	"cmp"
	"context"
	"os"
	"os/exec"
)

// MirrorVersion returns the release of MirrorMaker under test. It is chosen
// apart from [Version], as Maven has no connect-mirror for every release.
func MirrorVersion() string {
	return cmp.Or(os.Getenv("TOPICVET_MIRROR_VERSION"), "4.3.0")
}

// MirrorMaker is [Java] for a dedicated MirrorMaker 2 that runs a properties file.
func MirrorMaker(ctx context.Context, properties string) (*exec.Cmd, error) {
	jars := func() (string, error) { return jarsOf("mirror-pom.xml", MirrorVersion()) }
	return javaOn(ctx, jars, []string{logLevel("warn")}, "org.apache.kafka.connect.mirror.MirrorMaker", properties)
}
