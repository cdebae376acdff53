<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing: it names the jars of a Spring Kafka application. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.github.topicvet</groupId>
  <artifactId>conformance-spring</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- Here kafka.version is the release of Spring Kafka, which chooses its own Kafka client. -->
  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>1.7.36</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.kafka</groupId>
      <artifactId>spring-kafka</artifactId>
      <version>${kafka.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
    </plugins>
  </build>
</project>
