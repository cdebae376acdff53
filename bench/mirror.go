//go:build unix

package main

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

var meshAliases = []string{"us", "eu", "ap", "sa", "af"}

var mirrorMesh = benchCase{
	title: "Five mirrored clusters, 650,000 names", files: meshFiles,
	command: "topicvet mirror plan mm2.properties --topics " + strings.Join(meshAliases, "=topics.txt --topics ") + "=topics.txt",
	against: "sort -u all.txt", againstTitle: "`sort -u`", goal: "10",
}

// meshFiles has a full mesh with 2,000 topics on each cluster, and all.txt with the names in the end.
func meshFiles() iter.Seq2[string, string] {
	config, topics := "clusters = "+strings.Join(meshAliases, ", ")+"\nenabled = true\n", dottedNames(2000)
	var all []string
	var spread func(name string, path []string)
	spread = func(name string, path []string) {
		all = append(all, name)
		for _, next := range meshAliases {
			if !slices.Contains(path, next) {
				spread(path[len(path)-1]+"."+name, append(path, next))
			}
		}
	}
	for _, alias := range meshAliases {
		config += fmt.Sprintf("%s.bootstrap.servers = %[1]s.example:9092\n", alias)
		for _, name := range topics {
			spread(name, []string{alias})
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return maps.All(map[string]string{"mm2.properties": config, "topics.txt": lines(topics), "all.txt": lines(all)})
}
