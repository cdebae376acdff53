package code

import "testing"

func TestAnUncalledWrapperGivesNoAccessToEveryObjectOfAClass(t *testing.T) {
	got := summary(readFiles(files{"App.kt": `import org.apache.kafka.clients.producer.ProducerRecord
		class Topic(val name: String)
		val orders = Topic("orders")
		val parcels = Topic("parcels")
		fun send(topic: Topic) { producer.send(ProducerRecord(topic.name, "text")) }
		fun listen(topic: Topic) { consumer.subscribe(listOf(topic.name)) }
		fun main() { listen(orders) }`}))
	if want := "orders: orders:read parcels:"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
