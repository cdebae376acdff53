//go:build unix && conformance

package main

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/topicvet/topicvet/conformance/kafka"
)

const plannedTopics = 2000

// scriptFlags are the heap and collector that kafka-topics.sh gives its JVM. Maven has the class, and not the script.
const scriptFlags = "-Xmx256M -server -XX:+UseG1GC -XX:MaxGCPauseMillis=20 -XX:InitiatingHeapOccupancyPercent=35 " +
	"-XX:+ExplicitGCInvokesConcurrent -XX:MaxInlineLevel=15 -Dorg.slf4j.simpleLogger.defaultLogLevel=warn"

// This case starts a real broker: go run -tags conformance ./bench Plan
func init() {
	cases = append(cases, benchCase{
		title: "Plan 2,000 topics on a real broker", files: declaredTopics, start: startBroker,
		command: "sh plan.sh", against: "sh describe.sh", againstTitle: "`kafka-topics.sh --describe`", goal: "under 0.33",
	})
}

func declaredTopics() iter.Seq2[string, string] {
	var text strings.Builder
	text.WriteString("topicvet: 1\ntopics:\n")
	for _, name := range dottedNames(plannedTopics) {
		fmt.Fprintf(&text, "  - {name: %s, partitions: 1, replicas: 1, retention: 30d, config: {segment.index.bytes: 4096}}\n", name)
	}
	return maps.All(map[string]string{"topics.yaml": text.String()})
}

// startBroker creates the topics, and writes the two commands. Each fails
// unless it has read every topic.
func startBroker(w workspace) (stop func(), err error) {
	ctx := context.Background()
	broker, err := kafka.Start(ctx, kafka.Options{JVMFlags: []string{"-Xmx1g"}})
	if err != nil {
		return nil, err
	}
	stop = func() { _ = broker.Stop() }
	defer func() {
		if err != nil {
			_ = broker.Stop()
		}
	}()
	apply := exec.Command(filepath.Join(w.bin, "topicvet"), "apply", "topics.yaml", "--yes", "--timeout", "10m", "-b", broker.Bootstrap())
	apply.Dir = w.folder
	if out, err := apply.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot create the topics: %w\n%s", err, out[max(len(out)-1000, 0):])
	}
	classpath, err := kafka.Classpath()
	if err != nil {
		return nil, err
	}
	words := "CLASSPATH='" + classpath + "' java " + scriptFlags + " org.apache.kafka.tools.TopicCommand --describe --bootstrap-server " + broker.Bootstrap()
	return stop, w.write(maps.All(map[string]string{
		"plan.sh":     "topicvet plan topics.yaml --exit-code -b " + broker.Bootstrap() + " >&2 || exit 2\n",
		"describe.sh": fmt.Sprintf("test \"$(%s | grep -c PartitionCount)\" = %d || exit 2\n", words, plannedTopics),
	}))
}
