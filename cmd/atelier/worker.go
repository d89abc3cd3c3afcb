package main

type workerCommands struct{}
