//go:build unix

package main

import (
	"fmt"
	"iter"
	"maps"
	"strings"
)

var publishedLists = benchCase{
	title: "1,000 published lists with 200,000 mentions", files: listsOfRepositories,
	command: "topicvet check topics.txt application.properties --with lists", against: "sh sort.sh",
	againstTitle: "`LC_ALL=C sort`", goal: "5",
}

// listsOfRepositories has each repository write 50 topics, read 149 of others, and name one group.
func listsOfRepositories() iter.Seq2[string, string] {
	const repositories, mentions, written = 1000, 200, 50
	const entry = `    {"name":%q,"kind":%q,"role":"used","location":{"path":"src/main/java/Events%d.java","line":%d,"column":20,` +
		`"end_column":60},"access":%q,"application":%q}`
	topics := dottedNames(repositories * written)
	files := map[string]string{"topics.txt": lines(topics[:2000]), "sort.sh": "LC_ALL=C exec sort lists/*.json\n"}
	files["application.properties"] = "spring.kafka.template.default-topic=" + topics[0] + "\n"
	for r := range repositories {
		name := fmt.Sprintf("service-%04d", r)
		entries := []string{fmt.Sprintf(entry, name, "group", 0, 1, "read", name)}
		for m := 1; m < mentions; m++ {
			topic, access := topics[(r*7919+m*331)%len(topics)], "read"
			if m <= written {
				topic = topics[r*written+m-1]
				access = "write"
			}
			entries = append(entries, fmt.Sprintf(entry, topic, "topic", m/10, m, access, name))
		}
		const list = "{\n  \"version\": 1,\n  \"repository\": %q,\n  \"names\": [\n%s\n  ],\n  \"unchecked\": []\n}\n"
		files["lists/"+name+".json"] = fmt.Sprintf(list, name, strings.Join(entries, ",\n"))
	}
	return maps.All(files)
}
