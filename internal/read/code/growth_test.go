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

func TestLargeMapWithComputedKeysIsResolved(t *testing.T) {
	var keys, entries strings.Builder
	for i := range 2 * fewItems {
		fmt.Fprintf(&keys, "K%d = 'k%[1]d'\n", i)
		fmt.Fprintf(&entries, "K%d: 'shop.t%[1]d', ", i)
	}
	source := "from kafka import KafkaProducer\n" + keys.String() + "M = {" + entries.String() + "}\nKafkaProducer().send(M['k7'], b'')\n"
	if got := summary(readFiles(files{"a.py": source})); got != "shop.t7:write" {
		t.Error(got)
	}
}

func TestManyUsesOfManyAlternativesAreLimited(t *testing.T) {
	source := "from kafka import KafkaProducer\np = KafkaProducer()\n"
	for i := range 400 {
		source += fmt.Sprintf("t = 'shop.t%d'\np.send(t, b'')\n", i)
	}
	inv := readFiles(files{"a.py": source})
	if len(inv.Names) > maxAlternativesInAll || len(inv.Unchecked) == 0 || !strings.Contains(inv.Unchecked[0].Reason, "limit of 100,000") {
		t.Errorf("%d names, %d unchecked", len(inv.Names), len(inv.Unchecked))
	}
}
