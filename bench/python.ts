import { hash } from 'node:crypto';
import { join } from 'node:path';
import { Failure, messageOf } from '#app/failure.ts';
import { outputOf } from '../scripts/output-of.ts';
import { kept } from './kept.ts';

const [SYSTEM_PYTHON, PYTHON_INSIDE] =
  process.platform === 'win32' ? ['python', 'Scripts/python.exe'] : ['python3', 'bin/python'];

/** The interpreter of a virtual environment that has these packages, such as `pympi-ling==1.70.2`. */
export async function pythonWith(...packages: string[]): Promise<string> {
  const environment = await kept(`python-${hash('sha256', packages.join(' ')).slice(0, 8)}`, (folder) => {
    try {
      outputOf(SYSTEM_PYTHON, ['-m', 'venv', folder]);
      outputOf(join(folder, PYTHON_INSIDE), ['-m', 'pip', 'install', '--quiet', ...packages]);
    } catch (error) {
      throw new Failure(`${packages.join(', ')} could not be installed for Python: ${messageOf(error)}`);
    }
  });
  return join(environment, PYTHON_INSIDE);
}
