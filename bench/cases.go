//go:build unix

package main

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"strings"
)

// A benchCase is two shell commands to be timed on the same files.
type benchCase struct {
	title        string
	files        func() iter.Seq2[string, string]
	command      string
	against      string
	againstTitle string
	goal         string
	// start, if set, starts what the commands need besides files.
	start func(workspace) (stop func(), err error)
}

const million = 1_000_000

var cases = []benchCase{
	{
		title: "One million names", files: list(dottedNames, million),
		command: "topicvet check all.txt", against: "sort -u all.txt", againstTitle: "`sort -u`", goal: "1, under 400 MiB",
	},
	{
		title: "One million names that all collide", files: list(collidingNames, million),
		command: "topicvet check all.txt", against: "topicvet check tenth.txt", againstTitle: "a tenth of them", goal: "about 10",
	},
	{
		title: "One million names that follow a convention", files: list(dottedNames, million),
		command: "topicvet check all.txt --convention five-field", against: "topicvet check all.txt", againstTitle: "the plain check",
		goal: "2",
	},
	{
		title: "One million names that all break it", files: list(dottedNames, million),
		command: "topicvet check all.txt --convention internal", against: "topicvet check all.txt", againstTitle: "the plain check",
		goal: "2",
	},
	{
		title: "One name", files: list(dottedNames, 1),
		command: "topicvet check -n shop.orders.v1", against: "sort -u all.txt", againstTitle: "`sort -u`", goal: "under 25 ms",
	},
	{
		title: "10,000 topicctl files", files: topicctlFiles,
		command: "topicvet check .", against: "cat topics/*.yaml", againstTitle: "`cat`", goal: "2.2",
	},
	mixedRepository,
	mixedRepositoryGrowth,
	mirrorMesh,
	publishedLists,
}

// list makes all.txt, and tenth.txt with its first tenth.
func list(generate func(count int) []string, count int) func() iter.Seq2[string, string] {
	return func() iter.Seq2[string, string] {
		names := generate(count)
		rand.New(rand.NewPCG(1, 2)).Shuffle(count, func(i, j int) { names[i], names[j] = names[j], names[i] })
		return maps.All(map[string]string{"all.txt": lines(names), "tenth.txt": lines(names[:count/10])})
	}
}

func lines(names []string) string { return strings.Join(names, "\n") + "\n" }

// dottedNames are 40 characters long, and follow the five-field convention.
func dottedNames(count int) []string {
	domains := []string{"retail", "ledger", "search", "supply"}
	entities := []string{"order", "quote", "batch", "claim", "offer"}
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%s.service-%07d.%s.created.v%d", domains[i%len(domains)], i, entities[i%len(entities)], 1+i%9)
	}
	return names
}

// collidingNames spell each number in dots and underscores.
func collidingNames(count int) []string {
	toSeparators := strings.NewReplacer("0", "a.", "1", "a_")
	names := make([]string, count)
	for i := range names {
		names[i] = toSeparators.Replace(fmt.Sprintf("%020b", i))
	}
	return names
}

const topicctlFile = `meta:
  name: %s
  cluster: main
  environment: production
  region: eu-west-1
  description: |
    One event for each change of state.
spec:
  partitions: 12
  replicationFactor: 3
  retentionMinutes: 10080
  placement:
    strategy: any
  settings:
    cleanup.policy: delete
`

func topicctlFiles() iter.Seq2[string, string] {
	files := map[string]string{}
	for _, name := range dottedNames(10_000) {
		files["topics/"+name+".yaml"] = fmt.Sprintf(topicctlFile, name)
	}
	return maps.All(files)
}
