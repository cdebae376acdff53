package code

import (
	"fmt"
	"strings"
	"testing"
)

func TestLargeGoPackageIsResolved(t *testing.T) {
	const count = 2*fewGoFiles + 50
	const source = "package p\nimport \"github.com/segmentio/kafka-go\"\nconst T%d = \"shop.t%[1]d\"\nvar _ = kafka.Writer{Topic: T%d}\n"
	given := files{}
	for i := range count {
		given[fmt.Sprintf("p/f%d.go", i)] = fmt.Sprintf(source, i, count-1-i)
	}
	if inv := readFiles(given); len(inv.Names) != count || len(inv.Unchecked) > 0 {
		t.Errorf("%d names, %d unchecked", len(inv.Names), len(inv.Unchecked))
	}
}

func largeObject(count int) files {
	var entries, sends strings.Builder
	for i := range count {
		fmt.Fprintf(&entries, "k%d: 'shop.t%[1]d',\n", i)
		fmt.Fprintf(&sends, "producer.send({topic: all.k%d, messages: []});\n", i)
	}
	const start = "import {Kafka} from 'kafkajs';\nconst producer = new Kafka({}).producer();\nconst all = {"
	return files{"a.ts": start + entries.String() + "};\n" + sends.String()}
}

func TestLargeObjectIsResolved(t *testing.T) {
	got := summary(readFiles(largeObject(2 * fewItems)))
	if strings.Count(got, ":write") != 2*fewItems || strings.Contains(got, "!") {
		t.Error(got)
	}
}

func BenchmarkLargeObject(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			given := largeObject(count)
			for b.Loop() {
				readFiles(given)
			}
		})
	}
}
