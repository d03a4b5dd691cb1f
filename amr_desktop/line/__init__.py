"""The station on the line: a PLC over Modbus, and results to the plant over MQTT."""
