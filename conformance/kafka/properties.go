//go:build conformance

package kafka

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// serverProperties returns the configuration of b, which is one of nodes.
func serverProperties(b *broker, nodes []*broker, opts Options) map[string]string {
	var voters, listeners, advertised, protocols []string
	for _, node := range nodes {
		voters = append(voters, fmt.Sprintf("%d@%s", node.id, node.addrs[controller]))
	}
	for _, l := range opts.listeners() {
		url := l.Name + "://" + b.addrs[l.Name]
		listeners = append(listeners, url)
		protocols = append(protocols, l.Name+":"+cmp.Or(l.Protocol, l.Name))
		if l.Name != controller {
			advertised = append(advertised, url)
		}
	}
	replicas := strconv.Itoa(min(len(nodes), 3))
	properties := map[string]string{
		"node.id":                        strconv.Itoa(b.id),
		"process.roles":                  "broker,controller",
		"log.dirs":                       filepath.Join(b.dir, "data"),
		"controller.quorum.voters":       strings.Join(voters, ","),
		"controller.listener.names":      controller,
		"inter.broker.listener.name":     Plaintext,
		"listeners":                      strings.Join(listeners, ","),
		"advertised.listeners":           strings.Join(advertised, ","),
		"listener.security.protocol.map": strings.Join(protocols, ","),

		// The internal topics ask for three brokers by default.
		"offsets.topic.replication.factor":                 replicas,
		"transaction.state.log.replication.factor":         replicas,
		"transaction.state.log.min.isr":                    "1",
		"share.coordinator.state.topic.replication.factor": replicas,
		"share.coordinator.state.topic.min.isr":            "1",

		// The defaults cost three seconds for each new group and 128 MiB of heap.
		"group.initial.rebalance.delay.ms": "0",
		"log.cleaner.dedupe.buffer.size":   strconv.Itoa(4 << 20),
	}
	maps.Copy(properties, opts.Properties)
	return properties
}

// encodeProperties writes a Java properties file from which every value reads back unchanged.
func encodeProperties(properties map[string]string) []byte {
	var file []byte
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		file = append(file, key+"="...)
		for _, unit := range utf16.Encode([]rune(properties[key])) {
			if unit <= ' ' || unit > '~' || unit == '\\' {
				file = fmt.Appendf(file, `\u%04x`, unit)
			} else {
				file = append(file, byte(unit))
			}
		}
		file = append(file, '\n')
	}
	return file
}
