"""Untrusted search for certificates. A bug here can cost a verdict, never make one."""
