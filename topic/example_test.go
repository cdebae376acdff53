package topic_test

import (
	"errors"
	"fmt"

	"github.com/topicvet/topicvet/topic"
)

func ExampleValidate() {
	fmt.Println(topic.Validate("shop.orders"))
	fmt.Println(topic.Validate("shop/orders"))
	fmt.Println(errors.Is(topic.Validate(".."), topic.ErrDotName))
	// Output:
	// <nil>
	// topic name has a character outside [a-zA-Z0-9._-]
	// true
}

func ExampleLength() {
	fmt.Println(topic.Length("café"), topic.Length("😀"))
	// Output: 4 2
}

func ExampleCollides() {
	fmt.Println(topic.Collides("orders.v1", "orders_v1"), topic.CollisionKey("orders.v1"))
	// Output: true orders_v1
}

func ExampleCoordinatorPartition() {
	fmt.Println(topic.CoordinatorPartition("orders-consumer", topic.DefaultOffsetsPartitions))
	// Output: 40
}

func ExampleJavaPartition() {
	fmt.Println(topic.JavaPartition([]byte("foobar"), 12))
	// Output: 6
}

func ExampleLibrdkafkaPartition() {
	fmt.Println(topic.LibrdkafkaPartition([]byte("user-1"), 12))
	// Output: 8 true
}
