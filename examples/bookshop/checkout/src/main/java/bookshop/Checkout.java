package bookshop;

import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Tells the other services about orders. */
public record Checkout(Producer<String, String> producer) {
  private static final String PLACED = "orders-placed";
  private static final String CANCELLED = "orders-cancelled";

  public void place(String orderId, String order) {
    producer.send(new ProducerRecord<>(PLACED, orderId, order));
  }

  public void cancel(String orderId, String reason) {
    producer.send(new ProducerRecord<>(CANCELLED, orderId, reason));
  }
}
