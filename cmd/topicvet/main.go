// Topicvet tells you what a Kafka topic name will do before the topic exists.
package main

import (
	"os"

	"github.com/topicvet/topicvet/internal/cli"
)

func main() { os.Exit(cli.Main()) }
