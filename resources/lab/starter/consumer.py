"""Reads the shop's orders.

pip install confluent-kafka
python consumer.py
"""

import signal
import time

from confluent_kafka import Consumer


def text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")


def main() -> None:
    # Ctrl+C kills it on the spot, as a crash would.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    consumer = Consumer({
        "bootstrap.servers": "127.0.0.1:9092",
        "group.id": "my-group",
        "client.id": "my-python",
        "auto.offset.reset": "earliest",
        "enable.auto.commit": False,
        "session.timeout.ms": 10000,
    })
    consumer.subscribe(["orders"])
    while True:
        record = consumer.poll(1.0)
        if record is None:
            continue
        if record.error():
            print(record.error())
            continue
        print(f"P{record.partition()} offset {record.offset()}:",
              text(record.key()), text(record.value()), flush=True)
        time.sleep(0.2)  # The work.
        consumer.commit(record, asynchronous=True)


main()
