// Gathers what reading a YAML file needs, so that one lazy chunk holds it all.
export { mappingFileSchema } from './mapping-file.js';
export { policyFileSchema } from './policy-file.js';
export { profileFileSchema } from './profile-file.js';
export { parseYaml } from './yaml.js';
