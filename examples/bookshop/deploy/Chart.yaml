apiVersion: v2
name: bookshop
version: 1.0.0
