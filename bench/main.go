//go:build unix

// Command bench times topicvet against a standard tool on the same input in
// the same run, and prints the ratios as a Markdown table:
//
//	go run ./bench [-runs N] [WORD]
//
// With a WORD, only the cases whose title contains it are run.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

func main() {
	runs := flag.Int("runs", 5, "timed runs of each command; the median counts")
	flag.Parse()
	if err := run(*runs, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(runs int, word string) error {
	scratch, err := os.MkdirTemp("", "topicvet-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	build := exec.Command("go", "build", "-o", filepath.Join(scratch, "bin")+"/", "github.com/topicvet/topicvet/cmd/topicvet")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build topicvet: %w\n%s", err, out)
	}
	fmt.Printf("%s/%s, %d cores, %s, median of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), runs)
	fmt.Println("| Case | Time | Memory | Against | Ratio | Goal |\n|---|---|---|---|---|---|")
	for i, c := range cases {
		if !strings.Contains(c.title, word) {
			continue
		}
		folder := workspace{filepath.Join(scratch, fmt.Sprint(i)), filepath.Join(scratch, "bin")}
		if err := folder.write(c.files()); err != nil {
			return err
		}
		own, other, err := folder.compare(c, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", c.title, err)
		}
		fmt.Printf("| %s | %d ms | %d MiB | %s, %d ms | %.2f | %s |\n", c.title, own.time.Milliseconds(), own.memory>>20,
			c.againstTitle, other.time.Milliseconds(), own.time.Seconds()/other.time.Seconds(), c.goal)
	}
	return nil
}
