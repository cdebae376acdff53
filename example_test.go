package topicvet_test

import (
	"fmt"
	"log"

	"github.com/topicvet/topicvet"
)

func ExampleCheck() {
	report, err := topicvet.Check(topicvet.Options{}, topicvet.Names("payments", "orders/eu"))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s %s: %q, column %d; try %s\n", f.Severity, f.Rule, f.Name, f.Location.Column, f.Suggestion)
	}
	// Output: error illegal-character: "orders/eu", column 7; try orders.eu
}

func ExampleFile() {
	sheet := []byte("owner;topic\nshop;orders\nshop;${PREFIX}-refunds\n")
	report, err := topicvet.Check(topicvet.Options{}, topicvet.File("topics.csv", sheet))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("checked:", report.Summary.Names)
	for _, entry := range report.Unchecked {
		fmt.Println("unchecked:", entry.Text, "on line", entry.Location.Line)
	}
	// Output:
	// checked: 1
	// unchecked: ${PREFIX}-refunds on line 3
}

func ExampleInput_Existing() {
	cluster := topicvet.Names("orders.v1").Existing()
	report, err := topicvet.Check(topicvet.Options{KafkaVersion: "4.1"}, topicvet.Names("orders_v1"), cluster)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.Severity == topicvet.Error {
			fmt.Println(f.Rule+":", f.Name, "against", f.Related[0].Name)
		}
	}
	// Output: metric-collision: orders_v1 against orders.v1
}
