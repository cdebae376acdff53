package mirror_test

import (
	"fmt"

	"github.com/topicvet/topicvet/mirror"
)

func ExampleNewDefault() {
	policy := mirror.NewDefault(mirror.Settings{Separator: "."})
	fmt.Println(policy.RemoteName("eu", "orders"))
	fmt.Println(policy.Source("us.eu.orders"))
	fmt.Println(policy.Original("sales.orders.v2"))
	// Output:
	// eu.orders
	// us true
	// v2
}

func ExampleNewIdentity() {
	policy := mirror.NewIdentity("eu", mirror.Settings{Separator: "."})
	fmt.Println(policy.RemoteName("eu", "orders"), policy.RemoteName("eu", "myheartbeats"))
	// Output: orders eu.myheartbeats
}

func ExampleNewTemplate() {
	policy, err := mirror.NewTemplate("{topic}.from-{source}", mirror.Settings{Separator: "."})
	if err != nil {
		fmt.Println(err)
		return
	}
	remote := policy.RemoteName("us-east", "sales.orders")
	fmt.Println(remote, policy.Original(remote))
	// Output: sales.orders.from-us-east sales.orders
}

func ExampleReplicates() {
	policy := mirror.NewDefault(mirror.Settings{Behaviour: mirror.Kafka40, Separator: "."})
	for _, target := range []string{"eu", "asia"} {
		fmt.Println(target, mirror.Replicates(policy, mirror.Kafka40, "us", target, "sales.eu.orders"))
	}
	// Output:
	// eu false
	// asia true
}

func ExampleVerify() {
	policy := mirror.NewDefault(mirror.Settings{Separator: "-"})
	violations := mirror.Verify(policy, "us-east", "eu")
	for _, violation := range violations {
		fmt.Println(violation.Law, violation.Aliases)
	}
	fmt.Println(violations[0].Example)
	// Output:
	// inverse [us-east]
	// nesting [us-east]
	// no-return [us-east]
	// "orders" from "us-east" becomes "us-east-orders", which is read as "east-orders" from "us"
}

func ExampleMisreadings() {
	for _, m := range mirror.Misreadings(mirror.NewDefault(mirror.Settings{Separator: "."}), "eu", "us") {
		fmt.Println(m.Topic, m.Source, m.Skipped)
	}
	// Output:
	// sales.orders sales false
	// eu.orders eu true
	// us.orders us true
}
