"""Read a form's submissions from a service."""

import json


async def read_submissions(service, form_id, start=0, stop=None):
    batches = service.iterate_submission_batches(form_id, start, stop)
    return [json.loads(entry) async for batch in batches for entry in batch]
