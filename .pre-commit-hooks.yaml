- id: topicvet
  name: topicvet
  description: Check Kafka topic names before the topics exist.
  entry: topicvet check
  language: golang
  # A name can collide with one in a file that did not change, so read the whole tree.
  pass_filenames: false
  always_run: true
