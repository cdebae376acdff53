<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing: it names MirrorMaker's jars, whose version may differ from the brokers'. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.github.topicvet</groupId>
  <artifactId>conformance-mirror</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <!-- The Go package in kafka/ passes kafka.version, so the default lives there alone. -->
  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>1.7.36</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-mirror</artifactId>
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
