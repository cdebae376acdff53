//go:build conformance

package kafka

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
)

// quickStart trades peak speed for start-up time and memory, as these JVMs live for seconds.
var quickStart = []string{
	"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms128m", "-Xmx512m",
	"-Dfile.encoding=UTF-8", "-Djava.awt.headless=true",
}

// Java returns an unstarted command that runs main with Kafka on the class
// path. main is a class name, such as org.apache.kafka.tools.TopicCommand, or
// the path of a single .java source file. Warnings and errors are logged to
// standard error. The process is killed when ctx ends and, on Linux, when the
// calling process does.
func Java(ctx context.Context, main string, args ...string) (*exec.Cmd, error) {
	return javaWith(ctx, []string{logLevel("warn")}, main, args...)
}

// javaWith puts flags after the defaults, where they override them.
func javaWith(ctx context.Context, flags []string, main string, args ...string) (*exec.Cmd, error) {
	return javaOn(ctx, Classpath, flags, main, args...)
}

func javaOn(ctx context.Context, classpath func() (string, error), flags []string, main string, args ...string) (*exec.Cmd, error) {
	java, err := exec.LookPath("java")
	if err != nil {
		return nil, fmt.Errorf("running Kafka needs a JDK, 17 or later: %w", err)
	}
	jars, err := classpath()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, java, slices.Concat(quickStart, flags, []string{main}, args)...)
	// As an argument, the class path would bury every message that shows the command.
	cmd.Env = append(cmd.Environ(), "CLASSPATH="+jars)
	dieWithParent(cmd)
	return cmd, nil
}

func logLevel(level string) string {
	return "-Dorg.slf4j.simpleLogger.defaultLogLevel=" + level
}
